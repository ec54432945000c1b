import asyncio

from guesswho.game.duel_controller import Phase
from guesswho.game.history import game_to_resume
from guesswho.game.network.guest import Guest
from guesswho.game.network.host import Host, hosted_setup
from guesswho.game.network.invitation import listen
from guesswho.game.saved_games import load_game
from guesswho.game.state import GameState, Hosting, Seat, Setup
from guesswho.solver.duel.moves import Guess
from guesswho.tui.screens import starting


def shows_no_card(you, board):
    return you.screen.phase is Phase.CURTAINED and not any(name in you.sees for name in board)


async def until(you, words):
    async with asyncio.timeout(30):
        while words not in you.sees:
            await asyncio.sleep(0.01)
            await you.settle()


def test_a_curtain_falls_between_turns_and_the_game_resumes_behind_it(drive, classic):
    @drive(lambda: starting.friends_game(Setup(classic)))
    async def _(you):
        await you.type("[/]", "enter", "enter")
        await until(you, "[/]'s turn to choose a card")
        await you.press("space", "right", "enter", "enter", "enter")  # twice too often
        assert shows_no_card(you, classic)
        await you.press("space")
        assert you.screen.table.grid.cursor == 0  # and not on the first player's card
        await you.press("down", "enter", "space")
        assert "You are Alfred" in you.sees
        await you.press("enter", "enter", "f4")
        assert "Is your character a man? Yes!" in you.reads("Prompt")
        assert "You cannot undo against a friend" in you.sees
        await you.click("End my turn", times=2)
        assert shows_no_card(you, classic)

    @drive(lambda: starting.resumed_game(*game_to_resume()))
    async def _(you):
        assert shows_no_card(you, classic)
        assert "Player Two's turn" in you.sees
        await you.press("space")
        assert "You are Charles" in you.sees
        await you.press("f3", "right", "enter", "y")
        assert "Player Two wins!" in you.reads("#ending")
        assert all(name in you.reads("Finale") for name in ("Alfred", "Charles"))
        assert load_game(you.screen.referee.path).winner is Seat.TWO
        await you.press("enter")  # This one only ends the typed "y".
        assert "Player Two wins!" in you.reads("#ending")
        await you.press("enter")
        assert shows_no_card(you, classic)


def test_two_people_agree_by_mouse_to_answer_each_other_without_hints(drive, classic):
    @drive(lambda: starting.friends_game(Setup(classic, one_deck=True)))
    async def _(you):
        for words in ("Allow hints", "We answer", "Start"):
            await you.click(words)
        await until(you, "Player One's turn")
        await you.press("space")
        assert "Hint" not in you.sees
        await you.press("enter", "enter")
        assert shows_no_card(you, classic)
        assert "Player One asks: Is your character a man?" in you.sees
        await you.press("space")
        assert you.screen.phase is Phase.ANSWERING


def test_the_menus_way_to_host_shows_the_command_until_the_friend_comes(
    drive, classic, monkeypatch
):
    monkeypatch.setattr("guesswho.game.network.host.listen", lambda *_: listen("127.0.0.1", 0))

    @drive(lambda: starting.hosted_game(Setup(classic)))
    async def _(you):
        await you.press("enter")
        await until(you, "Waiting for your friend")
        address, port, code, _ = you.screen.setup.hosting
        assert f"guesswho join 127.0.0.1:{port} --code {code}" in you.sees
        guest = Guest(address, port, code, "[b]Bob")
        await guest.join()
        playing = asyncio.create_task(guest.run_connection())
        await until(you, "Host against [b]Bob")
        playing.cancel()
        await until(you, "[b]Bob is away")
        await you.press("f8")
        assert code in you.sees


def test_the_menus_way_to_join_takes_the_pasted_command(drive, classic):
    game = GameState.begin(hosted_setup(Setup(classic, one_deck=True), "Ann"))
    host = Host(game, Hosting("127.0.0.1", 0, "two words"))

    @drive(starting.joined_game)
    async def _(you):
        hosting = asyncio.create_task(host.run_connection())
        you.screen.focused.value = "only-a-code"
        await you.press("enter", "enter")
        await until(you, "needs the address")
        await you.press("up")
        you.screen.focused.value = host.invitations[0]
        await you.press("enter", "enter")
        await until(you, f"You are {classic.names[game.cards[Seat.TWO]]}")
        assert all(name in you.sees for name in classic)
        host.play(Seat.ONE, Guess(game.cards[Seat.TWO]))
        await until(you, "Ann wins!")
        hosting.cancel()


def test_no_stray_enter_or_late_click_takes_or_shows_a_card(drive, classic):
    @drive(lambda: starting.friends_game(Setup(classic)))
    async def _(you):
        await you.click("Start")
        await until(you, "Player One's turn to choose a card")
        await you.press("space", "enter")
        assert "Press Enter again to take Alex" in you.sees
        await you.press("enter", "space", "right", "enter", "space", "down", "enter")
        assert "End my turn" in you.lines[-1][:16]
        await you.click_at(7, 23)
        assert "Show" not in you.lines[-1]
        await you.click_at(7, 23, pause=2)
        assert not any(name in you.sees for name in classic)
