import pytest

from guesswho.board.load import load_board
from guesswho.game.added_characters import copy_path
from guesswho.game.think_controller import HARD_TRAITS, MAX_GUESSES, ThinkController, ThinkPhase
from guesswho.solver.answer_log import Reply


@pytest.fixture
def controller(tmp_path):
    path = tmp_path / "pets.csv"
    path.write_text("name,wings,fins\nparrot,yes,no\neel,no,yes\ncat,no,no\nrat,no,no\n")
    return ThinkController(load_board(path))


def defeat(controller):
    """Say yes to every question, and no to every guess."""
    while controller.phase in (ThinkPhase.ASKING, ThinkPhase.GUESSING):
        controller.reply(Reply.YES if controller.phase is ThinkPhase.ASKING else Reply.NO)


def test_it_gives_up_after_its_last_guess_and_learns_the_new_character(controller):
    defeat(controller)
    assert (controller.phase, controller.assist.misses) == (ThinkPhase.GIVING_UP, MAX_GUESSES)
    controller.enter_name("puffin")
    controller.reply(Reply.PROBABLY)
    assert controller.phase is ThinkPhase.OFFERING
    controller.reply(Reply.YES)
    assert controller.phase is ThinkPhase.LEARNED
    assert load_board(controller.saved_path)["puffin"] == {"wings": True, "fins": True}
    controller.restart()
    assert "puffin" in controller.board
    assert "puffin" not in controller.original_board


def test_a_right_guess_ends_the_game_and_undo_reopens_it(controller):
    while controller.allows("reply"):
        controller.reply(Reply.YES)
    assert controller.phase is ThinkPhase.FOUND
    controller.undo()
    assert (controller.phase, controller.replies) == (ThinkPhase.GUESSING, (Reply.YES, Reply.NO))


@pytest.mark.parametrize(
    ("typed", "phase"), [("parot", ThinkPhase.NAMING), ("submarine", ThinkPhase.SKIPPED)]
)
def test_declining_asks_again_only_if_the_name_may_be_misspelt(controller, typed, phase):
    controller.start_naming()
    controller.enter_name(typed)
    controller.reply(Reply.NO)
    assert controller.phase is phase
    assert not copy_path(controller.original_board).exists()


def test_a_name_is_checked_and_looked_up_on_the_board(controller):
    controller.start_naming()
    controller.enter_name("  ")
    assert controller.phase is ThinkPhase.NAMING
    assert "Type a name" in str(controller.error)
    controller.enter_name("a Cat")
    assert controller.phase is ThinkPhase.RECOGNISED
    assert (controller.name, controller.error) == ("cat", None)


def test_a_damaged_copy_of_the_board_is_left_out_and_not_overwritten(controller):
    path = copy_path(controller.original_board)
    path.parent.mkdir(parents=True)
    path.write_text("{")
    controller.restart()
    assert controller.error
    assert controller.board == controller.original_board
    defeat(controller)
    controller.enter_name("puffin")
    controller.reply(Reply.YES)
    assert (controller.phase, path.read_text()) == (ThinkPhase.OFFERING, "{")
    assert controller.error


@pytest.mark.parametrize("name", ["Dog", "Elephant", "Frog", "Penguin", "Tiger"])
def test_it_finds_an_animal_without_questions_that_are_hard_for_a_child(name):
    controller = ThinkController(animals := load_board("animals"))
    assert animals.trait_named.keys() >= HARD_TRAITS
    while controller.phase is ThinkPhase.ASKING:
        trait = controller.move.question.trait
        assert trait not in HARD_TRAITS
        controller.reply(Reply.of(animals[name][trait]))
    assert animals.names[controller.move.character] == name


def test_for_a_unicorn_it_guesses_a_horse_and_gives_up_in_time():
    controller = ThinkController(animals := load_board("animals"))
    unicorn = dict(animals["Horse"]) | {"horns": True, "long_neck": False}
    guesses = []
    while move := controller.move:
        if controller.phase is ThinkPhase.GUESSING:
            guesses.append(animals.names[move.character])
            controller.reply(Reply.NO)
        else:
            controller.reply(Reply.of(unicorn[move.question.trait]))
    assert (guesses[0], controller.phase) == ("Horse", ThinkPhase.GIVING_UP)
    assert "Giraffe" not in guesses
    assert controller.assist.asked <= 20
