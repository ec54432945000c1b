from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image
from rich.segment import Segment

from guesswho.board.question import who_says_yes
from guesswho.board.serialisation import board_from_data, board_to_data
from guesswho.board.vocabulary import Vocabulary, VocabularyKind
from guesswho.cards.artwork import Caption
from guesswho.game.assist import Assist
from guesswho.game.drafts import Completer
from guesswho.game.referee import Referee
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.language.parsing import parse_question
from guesswho.rules import Rules
from guesswho.solver.question_tree import Objective
from guesswho.tui.cards import Deck, caption_lines
from guesswho.tui.screens.assist import AssistScreen
from guesswho.tui.screens.play import PlayScreen
from guesswho.tui.screens.watch import WatchScreen
from guesswho.tui.widgets.grid import arrange

LONG_NAME = "Abcdefghij" * 6
ODD_NAMES = ("[/]", "[Bob]", "Zoë", "李雷", LONG_NAME)
ODD_BOARD = "name,[b]mood\n" + "".join(f"{name},[/{at}]\n" for at, name in enumerate(ODD_NAMES))


@given(st.integers(1, 900), st.integers(55, 300), st.integers(20, 100), st.booleans())
def test_cards_fit_or_scroll(cards, width, height, faces):
    plan = arrange(cards, width, height, faces)
    assert plan.total_width <= width
    assert plan.scrolls or -(-cards // plan.columns) * plan.row_height - plan.row_gap <= height


@pytest.mark.parametrize("draft", ["", "ha", "hat or ", "not ", "bald and not b", "hat or ha"])
def test_completions_count_the_whole_question(classic, draft):
    completer = Completer(Vocabulary(classic, VocabularyKind.PAIRS), classic.everyone)
    completions = completer.completions(draft)
    assert completions
    for text, _, yes in completions:
        assert who_says_yes(classic, parse_question(classic, text)).bit_count() == yes


def test_no_color_gives_words_instead_of_faces(drive, classic, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    @drive(lambda: PlayScreen(Referee(GameState.begin(Setup(classic)))))
    async def _(you):
        assert "▀" not in you.sees
        assert "red hair" in you.reads("CardGrid")
        assert all(name in you.sees for name in classic.names)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names_stay_text_on_every_screen(drive, board_of, name):
    board = board_of(ODD_BOARD)
    card = board.character(name)
    game = GameState(Setup(board), MatchRound(), (card, card))

    def shows(you, selector):
        return name in you.reads(selector).replace(" ", "")

    @drive(lambda: PlayScreen(Referee(game)))
    async def _(you):
        assert all(each[:6] in you.reads("CardGrid") for each in ODD_NAMES)
        assert "[b]mood" in you.reads("Picker")
        assert shows(you, "CardDetail")
        await you.type(f'/name="{name}"' if len(name) < 9 else "/abcd", "enter")
        assert shows(you, "Prompt")
        await you.press("y")
        assert shows(you, "#message")
        await you.press("r")
        assert name[:20] in you.reads("#splits")

    @drive(lambda: WatchScreen(Vocabulary(board, VocabularyKind.ANY), card, Objective.ENTROPY))
    async def _(you):
        assert "[b]mood" in you.reads("#ranking")
        await you.press("end")
        assert shows(you, "#reason")

    @drive(lambda: AssistScreen(Assist(board), Rules.OFFICIAL))
    async def _(you):
        await you.type(f"/[/{card}]", "enter", "y", "y")
        assert shows(you, "Prompt")


def test_a_board_of_800_scrolls_with_the_standing_cards_first(drive, board_of):
    random = Random(1)
    rows = [",".join(random.choice(("yes", "no")) for _ in range(12)) for _ in range(800)]
    header = "name," + ",".join(f"trait {letter}" for letter in "abcdefghijkl")
    board = board_of("\n".join([header, *(f"card {at},{row}" for at, row in enumerate(rows))]))

    @drive(lambda: AssistScreen(Assist(board), Rules.OFFICIAL))
    async def _(you):
        await you.press("pagedown", "pagedown")
        assert "card 0 " not in you.reads("CardGrid")
        await you.press(*"ynynyny")
        assert all(name in you.sees for name in board.names_in(you.screen.assist.belief.support))


@pytest.mark.parametrize(
    ("width", "height", "lines"),
    [
        (20, 3, ["habitat: rough hills", "ability: chlorophyll", "weight: 69"]),
        (12, 3, ["rough hills", "chlorophyll", "weight: 69"]),
        (12, 5, ["habitat:", "rough hills", "ability:", "chlorophyll", "weight: 69"]),
        (8, 4, ["rough", "hills", "weight:", "69"]),
    ],
)
def test_a_text_card_shows_whole_words(width, height, lines):
    captions = [
        Caption("habitat: rough hills", "rough hills"),
        Caption("ability: chlorophyll", "chlorophyll"),
        Caption("weight: 69", "weight: 69"),
    ]
    assert caption_lines(captions, width, height) == lines


def test_short_words_share_a_line_only_if_they_must():
    captions = [Caption(words, words) for words in ("fins", "sea", "huge", "legs: 0")]
    assert caption_lines(captions, 12, 4) == ["fins", "sea", "huge", "legs: 0"]
    assert caption_lines(captions, 12, 3) == ["fins, sea", "huge", "legs: 0"]


@pytest.fixture
def photo_board(board_of, tmp_path):
    Image.new("RGB", (200, 200), "#123456").save(tmp_path / "owl.png")
    (tmp_path / "cat.png").write_text("damaged")
    return board_of("name,legs,photo\nOwl,2,owl.png\nCat,4,cat.png\nEel,0,\n")


@pytest.mark.parametrize(("width", "height"), [(26, 14), (9, 30), (80, 7)])
def test_a_large_card_fits_its_room(classic, photo_board, width, height):
    for deck in Deck(classic, False), Deck(classic, True), Deck(photo_board, False):
        for card in range(3):
            rows = deck.large(card, width, height)
            (across,) = set(map(Segment.get_line_length, rows))
            assert across <= width
            assert len(rows) <= height


def test_a_photo_is_on_its_card_and_a_click_enlarges_it(drive, photo_board):
    def photo_cells(you):
        segments = (each for strip in you.screen._compositor.render_strips() for each in strip)
        return sum(each.text.count("▀") for each in segments if "#123456" in str(each.style))

    @drive(lambda: AssistScreen(Assist(photo_board), Rules.OFFICIAL))
    async def _(you):
        assert photo_cells(you) >= 16 * 8
        assert "legs: 4" in you.reads("CardGrid")
        assert "Cat gets a drawn card" in you.reads("Toast")
        you.app.clear_notifications()
        you.screen.table.detail.on_click()
        await you.settle()
        assert photo_cells(you) == 44 * 22
        await you.press("right")
        assert "No photo: it is damaged" in you.sees
        await you.press("escape")
        assert isinstance(you.screen, AssistScreen)


def test_a_stored_board_opens_when_its_photos_are_gone(photo_board, tmp_path):
    stored = board_to_data(photo_board)
    (tmp_path / "owl.png").unlink()
    deck = Deck(board_from_data(stored, "game.json"), False)
    assert not deck.has_pictures
    assert "no such file" in deck.artwork.warnings()[0]
    assert "legs: 2" in deck.standing(0, 12, 4, False)[1][0].text
