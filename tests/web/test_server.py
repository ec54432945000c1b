"""The web server over loopback, with aiohttp's client standing in for the page."""

import asyncio
import json
import re
from contextlib import asynccontextmanager
from dataclasses import replace
from io import BytesIO

import aiohttp
import pytest
from PIL import Image

from guesswho.board.board import Trait
from guesswho.game.network import admission
from guesswho.game.network.protocol import GUEST, HOST
from guesswho.game.state import Setup
from guesswho.rules import Rules
from guesswho.tables.table import Kind
from guesswho.web import display, server
from tests.made_boards import CLASSIC
from tests.web.hosting import CODE, SEED, host_asks, new_host, resumed, serving, until

BILL, MARIA = CLASSIC.character("Bill"), CLASSIC.character("Maria")
DEVICE, OTHER_DEVICE = "the-first-device-token", "the-second-device-token"
OFFICIAL = Setup(CLASSIC)


class Page:
    """One WebSocket to the server, which keeps every message that it has received."""

    def __init__(self, socket):
        self.socket, self.received = socket, []

    @property
    def game(self):
        return next(each for each in reversed(self.received) if each["type"] == "game")

    async def receive(self, is_wanted=lambda _: True):
        while True:
            self.received.append(message := await self.socket.receive_json())
            if is_wanted(message):
                return message

    async def reaches(self, phase):
        if self.game["phase"] != phase:
            await self.receive(lambda message: message.get("phase") == phase)

    async def act(self, action, **arguments):
        message = {"type": "action", "id": "1", "moment": self.game["moment"], "action": action}
        await self.socket.send_json(message | arguments)
        return await self.receive(lambda reply: reply["type"] == "done")

    async def press(self, label):
        (button,) = (each for each in self.game["buttons"] if each["label"] == label)
        return await self.act(**button["message"])

    async def preview(self, text):
        await self.socket.send_json({"type": "preview", "text": text})
        return await self.receive(lambda reply: reply["type"] == "preview")


class Scene:
    def __init__(self, host, client):
        self.host, self.client, self.link = host, client, host.invitations[0]

    async def open(self, device=DEVICE, name="Bob", **options):
        page = Page(await self.client.ws_connect(f"{self.link}socket", **options))
        await page.socket.send_json({"type": "hello", "device": device, "name": name})
        await page.receive()
        return page

    async def start(self, hosts_card=MARIA):
        """Deal Bill to the guest, and play the host's first question."""
        page = await self.open()
        await page.act("choose", card=BILL)
        self.host.choose(HOST, hosts_card)
        host_asks(self.host, "hat")
        await page.reaches("answering" if self.host.setup.people_answer else "asking")
        return page


@asynccontextmanager
async def scene_of(host):
    async with asyncio.timeout(60), aiohttp.ClientSession() as client, serving(host):
        yield Scene(host, client)


@pytest.fixture
def hosting(monkeypatch, caplog):
    """Run the decorated script at once, with a host of the given set-up."""
    monkeypatch.setattr(admission, "FIRST_DELAY", 0.001)
    monkeypatch.setattr(admission, "MAX_DELAY", 0.002)
    monkeypatch.setattr("guesswho.web.session._SECONDS_TO_THINK", 0.01)

    async def run(script, setup):
        async with scene_of(new_host(setup)) as scene:
            await script(scene)

    yield lambda setup=OFFICIAL: lambda script: asyncio.run(run(script, setup))
    assert not caplog.get_records("call")  # asyncio and aiohttp log what a task fails to catch.


def test_a_game_is_played_to_a_confirmed_guess_and_followed_by_the_next(hosting):
    @hosting()
    async def _(scene):
        host, page = scene.host, await scene.start()
        assert host.setup.role(GUEST) == "Bob"
        question = (await page.preview("does she wear a hat?"))["question"]
        says_yes = {
            CLASSIC.names[int(card)] for card, mark in question["marks"].items() if mark == "yes"
        }
        assert says_yes == {name for name in CLASSIC if CLASSIC[name]["hat"]}
        await page.act("ask", text="does she wear a hat?")
        assert {card["name"] for card in page.game["cards"] if card["up"]} == says_yes
        host_asks(host, "beard")
        await page.reaches("asking")
        await page.act("guess", card=MARIA)
        assert (page.game["phase"], host.game.winner) == ("confirming", None)
        await page.press("Yes, guess")
        assert page.game["ending"]["headline"] == "You win!"
        assert [card["name"] for card in page.game["ending"]["cards"]] == ["Bill", "Maria"]
        await page.press("Play again")
        host.next_game(HOST)
        await page.reaches("choosing")


def test_nothing_that_the_page_receives_depends_on_the_hosts_card(hosting):
    pages = []
    for card in (MARIA, CLASSIC.character("Eric")):  # Both of them wear hats.

        @hosting()
        async def _(scene, card=card):
            page = await scene.start(card)
            await page.preview("")
            await page.act("ask", text="hat")
            assert not re.search(f"{SEED}|{CODE}", json.dumps(page.received))
            # The chance of winning comes at its own pace, and the moment names the saved file.
            messages = (each | {"moment": "", "standing": ""} for each in page.received)
            pages.append(set(map(json.dumps, messages)))

    assert pages[0] == pages[1]


def test_tapped_traits_are_joined_only_as_far_as_the_vocabulary_allows(hosting):
    @hosting()
    async def _(scene):
        page = await scene.start()
        offers = {each["label"]: each["text"] for each in (await page.preview(""))["offers"]}
        joins = (await page.preview(offers["hat"]))["question"]["joins"]
        start = next(each["text"] for each in joins if each["label"] == "or…")
        offers = {each["label"]: each["text"] for each in (await page.preview(start))["offers"]}
        question = (await page.preview(offers["glasses"]))["question"]
        assert question["summary"] == "Yes for 9 of your cards, and no for 15."
        assert question["joins"] == []
        unknown = await page.preview("does he have big wings")
        assert "big nose" in [each["label"] for each in unknown["offers"]]


def test_a_child_answers_and_flips_cards_by_hand_and_a_reload_keeps_them_flipped(hosting):
    @hosting(replace(OFFICIAL.simplified(), people_answer=True))
    async def _(scene):
        page = await scene.start()
        assert "Look again" in (await page.press("Yes"))["remark"]
        await page.press("No")
        assert not re.search(r"\d", (await page.preview("hat"))["question"]["summary"])
        await page.act("ask", text="hat")
        scene.host.answer(HOST, True)
        await page.reaches("flipping")
        assert (page.game["standing"], page.game["players"][0]["count"]) == ([], "")
        assert (await page.act(**page.game["cards"][MARIA]["tap"]))["refused"]
        assert "Look at Alex" in (await page.press("Hint"))["remark"]
        host_asks(scene.host, "beard")  # The host's move must not cancel a tap that is on its way.
        await page.act(**page.game["cards"][BILL]["tap"])
        page = await scene.open()
        assert [card["name"] for card in page.game["cards"] if not card["up"]] == ["Bill"]
        await page.press("Flip them for me")
        assert page.game["phase"] == "answering"


def test_a_hint_is_played_and_recorded(hosting):
    @hosting()
    async def _(scene):
        page = await scene.start()
        await page.press("Hint")
        while len(page.game["buttons"]) < 2:
            await page.receive()
        await page.press("Play it")
        assert scene.host.game.hinted == {1}


def test_illegal_actions_are_refused_and_change_nothing(hosting):
    @hosting(Setup(CLASSIC, rules=Rules.RACE, allows_hints=False))
    async def _(scene):
        page = await scene.start()
        before = scene.host.game
        assert not page.game["buttons"]
        assert not any(card["button"] for card in page.game["cards"])
        for action, arguments, reason in [
            ("hint", {}, "cannot do that"),
            ("undo", {}, "cannot do that"),
            ("next", {}, "cannot do that"),
            ("choose", {"card": 0}, "cannot do that"),
            ("guess", {"card": MARIA}, "no guessing"),
            ("guess", {"card": -1}, "no such card"),
            ("guess", {"card": "Maria"}, "'card'"),
            ("ask", {"text": "hat or beard or bald"}, "two traits"),
            ("ask", {"text": "not " * 1000}, "the limit"),
        ]:
            assert reason in (await page.act(action, **arguments))["remark"]
        assert scene.host.game == before


def test_an_action_that_is_sent_again_is_played_once_even_by_a_resumed_host():
    async def play():
        casual = Setup(CLASSIC, rules=Rules.CASUAL)
        async with scene_of(new_host(casual)) as first:
            page = await first.start()
            sent_at = page.game["moment"]
            await page.act("ask", text="hat")
            host_asks(first.host, "beard")
            await page.reaches("asking")
            unsent_at = page.game["moment"]
        async with scene_of(resumed(first.host)) as second:
            assert second.link == first.link
            page = await second.open(name="Somebody else")
            await page.act("ask", text="glasses", moment=sent_at)
            assert len(second.host.game.turns) == 3
            for _ in range(2):
                assert not (await page.act("ask", text="glasses", moment=unsent_at))["refused"]
            assert (len(second.host.game.turns), second.host.setup.role(GUEST)) == (4, "Bob")

    asyncio.run(play())


def test_fetching_the_link_or_opening_the_page_does_not_take_the_seat(hosting):
    @hosting()
    async def _(scene):
        for link in (scene.link, scene.link.removesuffix("/")):
            async with scene.client.get(link) as response:
                assert "Guess Who" in await response.text()
                assert "default-src 'self'" in response.headers["Content-Security-Policy"]
        assert (await scene.open(OTHER_DEVICE, name=None)).received[0]["type"] == "lobby"
        assert "A name" in (await scene.open(OTHER_DEVICE, "\x1b[2J")).received[0]["problem"]
        assert scene.host.is_waiting_for_guest
        assert (await scene.open()).game["phase"] == "choosing"


def test_the_seat_stays_with_its_device_until_the_host_invites_again(hosting):
    @hosting()
    async def _(scene):
        taken = [{"type": "taken", "host": "Ann"}]
        first_tab = await scene.start()
        scene.host.offer_seat(True)  # This cannot unseat a guest who is connected.
        assert (await scene.open(OTHER_DEVICE)).received == taken
        second_tab = await scene.open(name=None)
        await first_tab.receive(lambda message: message["type"] == "replaced")
        assert not scene.host.connection_problem
        await second_tab.socket.close()
        await until(lambda: "Bob is away" in scene.host.connection_problem)
        assert (await scene.open(OTHER_DEVICE)).received == taken
        scene.host.offer_seat(True)
        assert (await scene.open(OTHER_DEVICE)).game["own_card"]["name"] == "Bill"
        assert (await scene.open()).received == taken


def test_a_page_that_has_gone_silent_is_reported_as_away(hosting, monkeypatch):
    monkeypatch.setattr(server, "_SECONDS_BETWEEN_HEARTBEATS", 0.05)

    @hosting()
    async def _(scene):
        await scene.open(autoping=False)
        await until(lambda: "Bob is away" in scene.host.connection_problem)


def test_without_the_code_nothing_is_served_and_with_it_only_the_games_files(hosting):
    @hosting()
    async def _(scene):
        root = scene.link.removesuffix(f"{CODE}/")
        wrong = ["", "page.js", "x/", "x/page.js", "x/cards/0", "x/socket", "favicon.ico"]
        unknown = ["cards/24", "cards/-1", "server.py", "..%2Fserver.py", "static/page.js"]
        for path in [*wrong, *(f"{CODE}/{each}" for each in unknown)]:
            async with scene.client.get(root + path) as response:
                assert response.status == 404, path


def test_another_website_cannot_connect(hosting):
    @hosting()
    async def _(scene):
        for origin in ("http://127.0.0.1:1", "null"):
            with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
                await scene.open(origin=origin)
        assert (await scene.open(origin=scene.link.removesuffix(f"/{CODE}/"))).game


def test_a_photo_is_served_small_and_without_its_metadata(hosting, tmp_path):
    exif = Image.Exif()
    exif[0x010E] = "taken at home"
    Image.new("RGB", (1200, 900), "red").save(photo := tmp_path / "secret.jpg", exif=exif)
    (notes := tmp_path / "notes.txt").write_text("private")
    pictures = Trait("picture", Kind.CATEGORY, (str(photo), str(notes), *[None] * 22))

    @hosting(Setup(replace(CLASSIC, picture=pictures)))
    async def _(scene):
        assert "secret.jpg" not in json.dumps((await scene.open()).received)
        async with scene.client.get(f"{scene.link}cards/0") as response:
            jpeg = await response.read()
        assert Image.open(BytesIO(jpeg)).size == (360, 360)
        assert b"taken at home" not in jpeg
        async with scene.client.get(f"{scene.link}cards/1") as response:
            assert response.content_type == "image/svg+xml"  # The drawn face stands in.


@pytest.mark.parametrize(
    "junk", ["{", "[]", "[" * 15_000, '{"type": "action"}', "x" * 20_000], ids=len
)
def test_junk_closes_the_socket_and_the_guest_can_return(hosting, junk):
    @hosting()
    async def _(scene):
        page = await scene.start()
        await page.socket.send_str(junk)
        await until(lambda: scene.host.connection_problem)
        assert (await scene.open()).game["phase"] == "asking"


def test_requests_and_silent_connections_are_limited(hosting, monkeypatch):
    monkeypatch.setattr(server, "REQUEST_BURST", 3)
    monkeypatch.setattr(server, "REQUESTS_PER_SECOND", 0)
    monkeypatch.setattr(admission, "MAX_WAITING", 2)

    @hosting()
    async def _(scene):
        port = scene.host.hosting.port
        silent = [await asyncio.open_connection("127.0.0.1", port) for _ in range(3)]
        assert await silent[0][0].read() == b""
        statuses = []
        for _ in range(4):
            async with scene.client.get(scene.link) as response:
                statuses.append(response.status)
        assert statuses == [200, 200, 200, 429]
        for _, writer in silent:
            writer.close()


def test_a_large_board_is_shown_a_page_at_a_time(hosting, monkeypatch):
    monkeypatch.setattr(display, "CARDS_PER_PAGE", 15)
    monkeypatch.setattr(display, "MAX_CARDS_WITH_GAPS", 15)

    @hosting()
    async def _(scene):
        page = await scene.open()
        assert len(page.game["cards"]) == 15
        await page.act(**page.game["more"]["message"])
        assert (len(page.game["cards"]), page.game["more"]) == (24, 0)
