"""A host and its callers in one process, over loopback."""

import asyncio
import json
from contextlib import AsyncExitStack
from dataclasses import replace
from pathlib import Path

import pytest
from PIL import Image

from guesswho.board.board import Trait
from guesswho.cards.artwork import Artwork
from guesswho.errors import GuessWhoError, IllegalMoveError
from guesswho.game.folders import games_folder
from guesswho.game.history import game_to_resume
from guesswho.game.network import admission, photos, protocol
from guesswho.game.network.guest import Guest
from guesswho.game.network.host import Host, hosted_setup
from guesswho.game.network.protocol import GUEST, HOST
from guesswho.game.saved_games import load_game
from guesswho.game.state import GameState, Hosting, Setup
from guesswho.language.parsing import parse_question
from guesswho.tables.table import Kind
from tests.made_boards import CLASSIC

CODE, LOOPBACK = "open-sesame", "127.0.0.1"
HELLO = protocol.encode_message("hello", {"code": CODE, "name": "Bob"})


async def until(condition):
    async with asyncio.timeout(20):
        while not condition():
            await asyncio.sleep(0.002)


class Scene(AsyncExitStack):
    def run(self, referee):
        task = asyncio.create_task(referee.run_connection())
        self.callback(task.cancel)
        return task

    def open(self, host):
        self.host, self.hosting, self.port = host, self.run(host), host.setup.hosting.port

    async def join(self, code=CODE, name="Bob"):
        guest = Guest(LOOPBACK, self.port, code, name)
        await guest.join()
        self.guest, self.joining = guest, self.run(guest)
        return guest

    async def deal(self):
        await self.join()
        self.host.choose(HOST, CLASSIC.character("Maria"))
        self.guest.choose(GUEST, CLASSIC.character("Bill"))
        await self.agree()

    async def ask(self, seat, text):
        referee = self.host if seat is HOST else self.guest
        referee.play(seat, referee.view(seat).move_for(parse_question(CLASSIC, text)))
        await self.agree()

    async def agree(self):
        def gist(view):
            return view.round, view.card, view.turns, view.choosing, view.ready, view.in_transit

        await until(lambda: gist(self.guest.view(GUEST)) == gist(self.host.view(GUEST)))

    async def call(self, content=b""):
        reader, writer = await asyncio.open_connection(LOOPBACK, self.port)
        self.callback(writer.close)
        writer.write(content)
        return reader, writer

    async def reply_to(self, content):
        reader, _ = await self.call(content)
        return json.loads(await reader.read())  # one message, and then the end


@pytest.fixture
def hosting(monkeypatch, caplog):
    """Run the decorated script at once, with a host that waits for its guest."""
    monkeypatch.setattr("guesswho.game.network.guest.SECONDS_BETWEEN_RETRIES", 0.01)
    monkeypatch.setattr(admission, "FIRST_DELAY", 0.005)
    monkeypatch.setattr(admission, "MAX_DELAY", 0.04)

    async def session(script):
        async with Scene() as scene, asyncio.timeout(60):
            game = GameState.begin(hosted_setup(Setup(CLASSIC, first_to=2), "Ann"))
            scene.open(Host(game, Hosting(LOOPBACK, 0, CODE)))
            await script(scene)

    yield lambda script: asyncio.run(session(script))
    assert not caplog.get_records("call")  # asyncio logs what a task fails to catch


def test_a_game_is_played_kept_by_both_and_followed_by_the_next(hosting):
    @hosting
    async def _(scene):
        await scene.deal()
        host, guest = scene.host, scene.guest
        assert guest.setup.board == CLASSIC
        assert (guest.setup.seed, guest.setup.hosting) == (0, None)
        for seat, text in ((HOST, "hat"), (GUEST, "hat"), (HOST, "beard"), (GUEST, "Maria")):
            assert guest.view(GUEST).finished is None
            await scene.ask(seat, text)
        kept = [load_game(path) for path in games_folder().glob("*.json")]
        assert sorted(game.setup.local_seats[0].value for game in kept) == [0, 1]
        assert {(game.cards, game.turns) for game in kept} == {(host.game.cards, host.game.turns)}
        guest.next_game(GUEST)
        await scene.agree()
        assert host.view(HOST).finished
        host.next_game(HOST)
        await scene.agree()
        assert guest.view(GUEST).round == (2, (0, 1))


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (b"GET / HTTP/1.1\r\n\r\n", "not a guesswho message"),
        (b"\xff\xfe\x00\n", "not a guesswho message"),
        (b"[" * 50_000 + b"\n", "not a guesswho message"),
        (b"x" * 1_000_000, "too long"),
        (HELLO.replace(b'"version":1', b'"version":2'), "version 2"),
        (HELLO.replace(b'"open-sesame"', b"7"), "'code'"),
        (HELLO.replace(b"sesame", b"\\ud800"), "the code is wrong"),
        (HELLO.replace(b"Bob", b"\\u001b[2J"), "control characters"),
        (protocol.encode_message("move", {"guess": "Maria"}), "must be a hello"),
        (b"", "nothing came"),
        (HELLO, "already has two players"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_stranger_gets_a_refusal_and_the_game_goes_on(hosting, monkeypatch, content, reason):
    monkeypatch.setattr(protocol, "SECONDS_BETWEEN_PINGS", 0.02)

    @hosting
    async def _(scene):
        await scene.deal()
        if not content:
            monkeypatch.setattr("guesswho.game.network.host.SECONDS_TO_SAY_HELLO", 0.05)
        reply = await scene.reply_to(content)
        assert reply["type"] == "refusal"
        assert reason in reply["reason"]
        await scene.ask(HOST, "hat")
        await scene.ask(GUEST, "hat")
        assert len(scene.host.game.turns) == 2
        assert not scene.host.connection_problem


def test_a_wrong_code_learns_nothing_not_even_that_the_seat_is_taken(hosting):
    @hosting
    async def _(scene):
        wrong = HELLO.replace(b"sesame", b"barley")
        before = await scene.reply_to(wrong)
        await scene.deal()
        assert await scene.reply_to(wrong) == before
        assert set(before) == {"format", "version", "type", "reason"}
        with pytest.raises(GuessWhoError, match="the code is wrong"):
            await scene.join("open-barley")


def test_wrong_tries_slow_their_own_address_alone_and_only_so_far(monkeypatch):
    pauses = []

    async def sleep(seconds):
        pauses.append(seconds)

    async def tries():
        monkeypatch.setattr(admission.asyncio, "sleep", sleep)
        gate = admission.AdmissionControl(CODE)
        assert not any([await gate.admits("wrong", "here") for _ in range(1500)])
        assert await gate.admits("OPEN SESAME", "here")
        assert await gate.admits(CODE, "elsewhere")
        later = admission.monotonic() + 61
        monkeypatch.setattr(admission, "monotonic", lambda: later)
        assert await gate.admits(CODE, "here")

    asyncio.run(tries())
    assert pauses[:6] == [0, 0.25, 0.5, 1, 2, 2]
    assert pauses[-3:] == [2, 0, 0]


def test_a_crowd_of_silent_and_wrong_callers_does_not_keep_the_friend_out(hosting, monkeypatch):
    monkeypatch.setattr(admission, "MAX_WAITING", 8)

    @hosting
    async def _(scene):
        first, _ = await scene.call()
        for content in (b"", HELLO.replace(b"sesame", b"barley")) * 15:
            await scene.call(content)
        await scene.deal()
        assert b"busy" in await first.read()


def test_a_seated_guests_illegal_messages_change_nothing(hosting):
    @hosting
    async def _(scene):
        reader, writer = await scene.call(HELLO)

        async def refusal(kind, **content):
            writer.write(protocol.encode_message(kind, content))
            while (reply := json.loads(await reader.readline()))["type"] != "illegal":
                pass
            return reply["reason"]

        assert "Nobody" in await refusal("choose", card="Zed")
        scene.host.choose(HOST, 0)
        writer.write(protocol.encode_message("choose", {"card": "Bill"}))
        assert "chosen already" in await refusal("choose", card="Tom")
        assert "not your turn" in await refusal("move", ask="hat")
        scene.host.play(HOST, scene.host.game.move_for(parse_question(CLASSIC, "hat")))
        before = scene.host.game
        assert "two traits" in await refusal("move", ask="hat or beard or bald")
        assert "Ask something new" in await refusal("move", ask="hat or not hat")
        assert "'ask'" in await refusal("move", ask=["hat"])
        assert "limit is 4,000" in await refusal("move", ask="not " * 10_000)
        assert "not over" in await refusal("next")
        assert "no such message" in await refusal("undo")
        writer.write(b"junk\n")
        assert json.loads(await reader.read())["type"] == "refusal"
        assert scene.host.game == before
        assert (await scene.join()).view(GUEST).turns == before.turns


def test_a_guest_who_left_comes_back_to_the_same_card_and_name(hosting):
    @hosting
    async def _(scene):
        await scene.deal()
        scene.joining.cancel()
        await until(lambda: "Bob is away" in scene.host.connection_problem)
        scene.host.play(HOST, scene.host.game.move_for(parse_question(CLASSIC, "hat")))
        view = (await scene.join(name="Guest")).view(GUEST)
        assert (CLASSIC.names[view.card], view.setup.role(GUEST), len(view.turns)) == (
            "Bill",
            "Bob",
            1,
        )
        assert not scene.host.connection_problem


def test_a_connection_that_died_silently_gives_its_seat_up(hosting, monkeypatch):
    monkeypatch.setattr(protocol, "SECONDS_OF_SILENCE", 0.2)
    monkeypatch.setattr(protocol, "SECONDS_BETWEEN_PINGS", 0.02)

    @hosting
    async def _(scene):
        reader, _ = await scene.call(HELLO)
        await reader.readline()
        await scene.deal()
        assert b"nothing came" in await reader.read()


def test_a_host_that_stopped_while_cards_were_chosen_resumes_and_its_guest_returns(hosting):
    @hosting
    async def _(scene):
        guest = await scene.join()
        guest.choose(GUEST, CLASSIC.character("Bill"))
        await scene.agree()
        scene.hosting.cancel()
        await until(lambda: guest.connection_problem)
        with pytest.raises(IllegalMoveError, match="Ann is away"):
            guest.next_game(GUEST)
        game, path = game_to_resume(hosted=True)
        scene.open(Host(game, game.setup.hosting, path))
        scene.host.choose(HOST, None)
        await until(lambda: not guest.connection_problem)
        await scene.ask(HOST, "beard")
        assert guest.view(GUEST).turns[0].answer
        assert list(games_folder().glob("*.json")) == [path]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (b"SSH-2.0-OpenSSH\r\n", "not a guesswho message"),
        (protocol.encode_message("welcome").replace(b":1", b":2"), "Use a newer guesswho"),
        (protocol.encode_message("welcome", {"board": 1}), "cannot be used"),
        (
            protocol.encode_message("refusal", {"reason": "\x1b]0;no" + "!" * 9000}),
            "said no:  ]0;no!",
        ),
        (b"x" * 20_000, "too long"),
        (b"", "the connection was closed"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_guest_says_what_is_wrong_with_a_host(monkeypatch, reply, cause):
    monkeypatch.setattr(protocol, "MAX_BYTES_TO_GUEST", 10_000)

    async def answer(reader, writer):
        await reader.readline()
        writer.write(reply)
        writer.close()

    async def join():
        async with await asyncio.start_server(answer, LOOPBACK, 0) as server:
            await Guest(LOOPBACK, server.sockets[0].getsockname()[1], CODE, "Bob").join()

    with pytest.raises(GuessWhoError) as refusal:
        asyncio.run(join())
    assert cause in str(refusal.value)
    assert str(refusal.value).isprintable()
    assert len(str(refusal.value)) < 400


def choose_terms(host, **terms):
    host.game = replace(host.game, setup=replace(host.setup, **terms))


def test_host_and_guest_answer_each_other_and_both_know_of_a_hint(hosting):
    @hosting
    async def _(scene):
        choose_terms(scene.host, people_answer=True)
        await scene.deal()
        host, guest = scene.host, scene.guest
        await scene.ask(HOST, "hat")
        await until(lambda: guest.view(GUEST).asked)
        with pytest.raises(IllegalMoveError, match="for Bill the answer is no"):
            guest.answer(GUEST, True)
        guest.answer(GUEST, False)
        await scene.agree()
        move = guest.view(GUEST).move_for(parse_question(CLASSIC, "hat"))
        guest.play(GUEST, move, is_hint=True)
        await scene.agree()
        host.answer(HOST, True)
        await scene.agree()
        assert guest.view(GUEST).hinted == load_game(host.path).hinted == {1}


def test_a_released_guest_is_never_asked_to_answer(hosting):
    @hosting
    async def _(scene):
        host = scene.host
        choose_terms(host, people_answer=True, allows_hints=False)
        await scene.call(HELLO + protocol.encode_message("choose", {"card": "Bill"}))
        host.choose(HOST, None)
        await until(lambda: not host.game.choosing)
        await until(lambda: len(host.warnings) == 2)
        host.play(HOST, host.game.move_for(parse_question(CLASSIC, "hat")))
        assert (len(host.game.turns), host.view(GUEST).asked) == (1, None)


def test_a_host_that_quits_before_the_guest_arrives_resumes_the_same_invitation(hosting):
    @hosting
    async def _(scene):
        invitations = scene.host.invitations
        await asyncio.sleep(0.01)
        scene.hosting.cancel()
        await asyncio.wait([scene.hosting])
        game, path = game_to_resume(hosted=True)
        scene.open(Host(game, game.setup.hosting, path))
        assert scene.host.invitations == invitations
        assert (await scene.join()).setup.role(GUEST) == "Bob"


def test_connections_abandoned_while_the_host_slept_do_not_keep_the_guest_out(hosting):
    @hosting
    async def _(scene):
        # This is what a host finds on waking: calls that the guest gave up on, and then a live one.
        for _ in range(2):
            _, writer = await scene.call(HELLO + protocol.encode_message("ping") * 15)
            writer.write_eof()
        await scene.deal()


def test_a_guest_keeps_trying_after_any_refusal_but_a_wrong_code(hosting, monkeypatch):
    @hosting
    async def _(scene):
        guest = await scene.join()
        refusals = [protocol.WRONG_CODE, "this game has its two players.", "nothing came."]

        async def refuse(*_):
            raise GuessWhoError(refusals.pop())

        monkeypatch.setattr(scene.host, "_admit", refuse)
        scene.host._guest.close()
        await scene.joining
        assert not refusals
        assert "the code is wrong" in guest.connection_problem


def give_photos(host, folder, count):
    exif = Image.Exif()
    exif[0x010E] = "taken at home"
    Image.new("RGB", (900, 900), "red").save(folder / "red.jpg", exif=exif)
    paths = (*[str(folder / "red.jpg")] * count, *[None] * (len(CLASSIC) - count))
    choose_terms(host, board=replace(CLASSIC, picture=Trait("photo", Kind.CATEGORY, paths)))


def test_a_guest_sees_the_photos_and_keeps_them_only_while_playing(hosting, tmp_path):
    @hosting
    async def _(scene):
        give_photos(scene.host, tmp_path, 2)
        await scene.deal()
        artwork = Artwork(scene.guest.setup.board)
        assert list(artwork.paths) == [0, 1]
        assert artwork.picture(0).getpixel((9, 9))[0] > 250
        assert b"taken at home" not in Path(artwork.paths[0]).read_bytes()
        scene.host._guest.close()  # The guest must recognise the game when it reconnects.
        await scene.ask(HOST, "hat")
        await until(lambda: not scene.guest.connection_problem)
        await scene.ask(GUEST, "Maria")
        (copy,) = games_folder().glob("joined-*.json")
        assert load_game(copy).setup.board == CLASSIC
        scene.joining.cancel()
        await until(lambda: not Path(artwork.paths[0]).exists())


def test_a_guest_is_told_when_photos_are_left_out(hosting, tmp_path, monkeypatch):
    monkeypatch.setattr(photos, "MAX_PHOTOS", 2)

    @hosting
    async def _(scene):
        give_photos(scene.host, tmp_path, 3)
        assert "too many photos" in (await scene.join()).warnings[0]


def test_a_released_guest_is_sent_no_photos(hosting, tmp_path):
    @hosting
    async def _(scene):
        give_photos(scene.host, tmp_path, 2)
        reader, _ = await scene.call(HELLO)
        welcome, view = [json.loads(await reader.readline()) for _ in range(2)]
        assert (welcome["type"], view["type"]) == ("welcome", "view")
        assert "photo" not in json.dumps(welcome)
