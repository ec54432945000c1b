import re

from guesswho.game.duel_controller import Phase
from guesswho.game.referee import Referee
from guesswho.game.state import GameState, MatchRound, Setup
from guesswho.tui.screens.play import PlayScreen


def test_a_child_flips_the_cards_and_never_sees_a_number(drive, classic):
    cards = classic.character("Bill"), classic.character("Tom")
    game = GameState(Setup(classic, first_to=2).simplified(), MatchRound(), cards)

    @drive(lambda: PlayScreen(Referee(game)))
    async def _(you):
        async def press(*keys):
            for key in keys:
                await you.press(key)
                assert not any(map(str.isdigit, re.sub(r"F\d", "", you.sees)))

        await you.press("f1")
        assert "The rules of this game" in you.sees
        assert "official" not in you.screen._markup
        await you.press("escape")
        await press("f2", "escape", "enter", "enter")  # a man? Yes
        assert you.screen.table.grid.standing == classic.everyone
        await press("space")
        assert "Nearly! Alex is a man, so leave that card up." in you.sees
        assert you.screen.table.grid.standing == classic.everyone
        for name in ("Susan", "Maria", "Claire", "Anne"):
            await you.click(name)
        assert (you.screen.table.grid.standing.bit_count(), you.screen.phase) == (
            20,
            Phase.FLIPPING,
        )
        await press("f2")
        assert "Look at Anita" in you.sees
        await press("enter")
        assert "Well done!" in you.sees
        await press("y" if you.screen.referee.game.answer_to(you.screen.view.asked) else "n")
        await press("down", "enter", "f7")
        assert you.screen.table.grid.standing == you.screen.view.standing
        await press("y" if you.screen.referee.game.answer_to(you.screen.view.asked) else "n")
        await you.type("/Tom")
        await press("enter")
        assert "You win! You found Tom." in you.reads("#ending")
