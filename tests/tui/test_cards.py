from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from guesswho.board.questions.grammar import parse
from guesswho.board.questions.question import who_says_yes
from guesswho.board.questions.vocabulary import Level, Vocabulary
from guesswho.game.assist import Assist
from guesswho.game.referee import Referee
from guesswho.game.state import Game, Round, Setup
from guesswho.rules import Rules
from guesswho.solver.strategy import Aim
from guesswho.tui.arrangement import arrange
from guesswho.tui.drafts import Completer
from guesswho.tui.portraits import SIZES, looks_of, paint
from guesswho.tui.screens.assist import AssistScreen
from guesswho.tui.screens.play import PlayScreen
from guesswho.tui.screens.watch import WatchScreen

LONG_NAME = "Abcdefghij" * 6
ODD_NAMES = ("[/]", "[Bob]", "Zoë", "李雷", LONG_NAME)
ODD_BOARD = "name,[b]mood\n" + "".join(f"{name},[/{at}]\n" for at, name in enumerate(ODD_NAMES))


@pytest.mark.parametrize("size", SIZES)
def test_every_trait_shows_on_every_face(classic, size):
    looks = looks_of(classic)
    flags = set().union(*(look.flags for look in looks))
    assert len(flags) + 3 == len(classic.traits) == 13
    for look in looks:
        others = [replace(look, flags=look.flags - {flag}) for flag in look.flags]
        others += [replace(look, is_woman=not look.is_woman), replace(look, hair=1)]
        others += [replace(look, eyes=1)]
        assert all(paint(other, size) != paint(look, size) for other in others)
    dressed_alike = {str(paint(replace(look, clothes=(1, 1)), size)) for look in looks}
    assert len(dressed_alike) == 24


@given(st.integers(1, 900), st.integers(55, 300), st.integers(20, 100), st.booleans())
def test_cards_fit_or_scroll(cards, width, height, faces):
    plan = arrange(cards, width, height, faces)
    assert plan.total_width <= width - plan.scrolls
    assert plan.scrolls or -(-cards // plan.columns) * plan.row_height - plan.row_gap <= height


@pytest.mark.parametrize("draft", ["", "ha", "hat or ", "not ", "bald and not b", "hat or ha"])
def test_completions_count_the_whole_question(classic, draft):
    completer = Completer(Vocabulary(classic, Level.PAIRS), classic.everyone)
    completions = completer.completions(draft)
    assert completions
    for text, _, yes in completions:
        assert who_says_yes(classic, parse(classic, text)).bit_count() == yes


def test_no_color_gives_words_instead_of_faces(drive, classic, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")

    @drive(lambda: PlayScreen(Referee(Game.deal(Setup(classic), Round()), is_dealt=False)))
    async def _(you):
        assert "▀" not in you.sees
        assert "red hair" in you.reads("CardGrid")
        assert all(name in you.sees for name in classic.names)


@pytest.mark.parametrize("name", ODD_NAMES)
def test_odd_names_stay_text_on_every_screen(drive, board_of, name):
    board = board_of(ODD_BOARD)
    card = board.character(name)
    game = Game(Setup(board), Round(), (card, card))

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
        assert shows(you, "#verdict")

    @drive(lambda: WatchScreen(Vocabulary(board, Level.ANY), card, Aim.ENTROPY))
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
        assert all(name in you.sees for name in board.names_in(you.screen.assist.knowledge.nearest))
