import pytest

from guesswho import load_board
from guesswho.cards.artwork import Artwork
from guesswho.drawing.portraits import EYES, HAIR, HAT, SHIRT, SKIN
from guesswho.language.lexicon import attributes

COLOUR = {
    (name, value): each for name in attributes() for value, each in attributes()[name].draw.items()
}


@pytest.fixture
def artwork_of(tmp_path):
    def load(*rows):
        path = tmp_path / "board.csv"
        path.write_text("\n".join(rows), encoding="utf-8")
        return Artwork(load_board(path))

    return load


def colours(artwork, feature):
    return [dict(artwork.picture(card).colours).get(feature) for card in range(len(artwork.board))]


def listed_beside(artwork, card):
    return " ".join(each.words.lower() for each in artwork.captions(card) if not each.is_drawn)


@pytest.mark.parametrize(
    "rows",
    [
        ("Name,Gender,Hair,Glasses", "Ava,girl,blonde,yes", "Ben,boy,brown,no"),
        ("name,Sex,Hair colour,specs", "Ava,F,fair,x", "Ben,M,Brown,"),
        ("name,Man,Blonde_Hair,Brown_Hair,Glasses", "Ava,0,1,0,1", "Ben,1,0,1,0"),
        ("name,gender,hairColor,eyewear", "Ava,female,BLOND,glasses", "Ben,male,BROWN,none"),
    ],
)
def test_any_words_for_the_same_people_draw_the_same_faces(artwork_of, rows):
    artwork = artwork_of(*rows)
    assert [artwork.picture(card).layers for card in (0, 1)] == [{"woman", "glasses"}, {"man"}]
    assert colours(artwork, HAIR) == [COLOUR[HAIR, "blond"], COLOUR[HAIR, "brown"]]
    assert all(map(artwork.shows, artwork.board.trait_named))


@pytest.mark.parametrize("name", ["classic", "2018"])
def test_the_people_in_the_box_are_wholly_drawn(name):
    artwork = Artwork(load_board(name))
    assert all(map(artwork.shows, artwork.board.trait_named))
    assert not any(listed_beside(artwork, card) for card in range(24))
    assert len(set(colours(artwork, SKIN))) == 1


def test_other_traits_come_first_beside_the_face(artwork_of):
    artwork = artwork_of("name,hair,Age,glasses", "Ava,red,8,yes", "Ben,teal,9,no", "Cy,black,9,no")
    assert artwork.captions(0)[0].words.lower() == "age: 8"
    assert "red" not in listed_beside(artwork, 0)
    assert "teal" in listed_beside(artwork, 1)
    assert colours(artwork, HAIR) == [COLOUR[HAIR, "red"], None, COLOUR[HAIR, "black"]]
    assert list(artwork.summary()) == [
        "Drawn on the faces: glasses.",
        "Drawn in part, and listed beside the card: hair.",
        "Not drawn, but listed beside the card: Age.",
    ]


@pytest.mark.parametrize(
    ("rows", "words"),
    [
        (("name,hat,bun", "Ava,yes,yes", "Ben,no,no"), "bun"),
        (("name,hair,eyes,sunglasses", "Ava,red,blue,yes", "Ben,black,green,no"), "blue"),
        (("name,hair,skin", "Ava,red,fair", "Ben,black,light", "Cy,red,dark"), "fair"),
        (("name,hair,skin,complexion", "Ava,red,light,dark", "Ben,black,dark,olive"), "dark"),
        (("name,red hair,blue hair", "Ava,yes,yes", "Ben,no,no"), "blue"),
        (("name,hair,glasses", "Ava,red,maybe", "Ben,black,no", "Cy,red,yes"), "glasses: ?"),
    ],
)
def test_what_a_face_cannot_make_plain_is_listed(artwork_of, rows, words):
    assert words in listed_beside(artwork_of(*rows), 0)


@pytest.mark.parametrize(
    ("flag", "feature", "taken"),
    [
        ("brown hair", HAIR, ["brown"]),
        ("dark hair", HAIR, ["brown", "black", "dark"]),
        ("light skin", SKIN, ["light"]),
        ("black eyes", EYES, ["black"]),
    ],
)
def test_a_no_is_not_drawn_as_a_yes(artwork_of, flag, feature, taken):
    artwork = artwork_of(f"name,{flag},hat,beard", "Ava,yes,no,no", "Ben,no,yes,yes")
    assert colours(artwork, feature)[1] not in [COLOUR[feature, each] for each in taken]


def test_clothes_do_not_vary_where_they_could_pass_for_a_trait(artwork_of):
    rows = (f"P{at},{('red', 'black')[at % 2]},{('green', 'blue')[at // 5]}" for at in range(10))
    artwork = artwork_of("name,hair,team", *rows)
    assert len({*colours(artwork, SHIRT), *colours(artwork, HAT)}) == 1
    dressed = artwork_of("name,hair,shirt", "Ava,red,green", "Ben,black,red")
    assert colours(dressed, SHIRT) == [COLOUR[SHIRT, "green"], COLOUR[SHIRT, "red"]]


def test_animals_get_no_human_faces(artwork_of):
    assert not Artwork(load_board("animals")).has_pictures
    cats = artwork_of("name,sex,eyes,long hair", "Tom,M,green,yes", "Tib,F,amber,no")
    assert cats.picture(0) is None
    assert "show words" in next(cats.summary())


def test_every_animal_has_an_emoji_of_one_code_point_in_a_terminal():
    board = load_board("animals")
    artwork = Artwork(board)
    emoji = [artwork.emoji(card) for card in range(len(board))]
    assert all(len(each) == 1 and each != "❔" for each in emoji)
    assert artwork.label(board.character("Elephant")) == "🐘 Elephant"
    assert artwork.emoji(board.character("Cheetah")) != artwork.emoji(board.character("Leopard"))
    assert len(artwork.emoji(board.character("Polar bear"), in_terminal=False)) > 1
    assert Artwork(board, words_only=True).label(0) == "Ant"


def test_only_a_board_of_animals_gets_emoji(artwork_of):
    countries = artwork_of("name,hot", "Turkey,yes", "Chile,no", "Norway,no")
    assert countries.emoji(0) == ""
    pets = artwork_of("name,legs", "Cat,4", "Dog,4", "Axolotl,4")
    assert [pets.emoji(card) for card in range(3)] == ["🐈", "🐕", "❔"]


def test_words_lead_with_what_people_know_by_heart():
    monsters = [
        {
            "name": f"Monster {at}",
            "height": at % 7 + 10,
            "ability": f"move {chr(97 + at % 20)}",
            "era": "first",
            "types": [("fire", "ice", "rock")[at % 3], "flying"],
            "habitat": ("cave", "sea", "forest", "city")[at % 4],
            "legendary": at == 0,
        }
        for at in range(40)
    ]
    assert [each.short for each in Artwork(load_board(monsters)).captions(0)] == [
        "legendary", "fire, flying", "cave", "height: 10", "move a", "first",
    ]  # fmt: skip
