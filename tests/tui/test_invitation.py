"""The host's screen for a guest who plays on a phone."""

import asyncio

import aiohttp
import segno
from textual.color import Color

from guesswho.game.network import invitation
from guesswho.game.state import Setup
from guesswho.tui.screens import starting
from guesswho.tui.widgets.invitation import qr_code

ADDRESSES = ["192.168.100.200", "10.100.100.200", "172.117.100.200"]


async def until(you, words):
    async with asyncio.timeout(30):
        while words not in " ".join(you.sees.split()):
            await asyncio.sleep(0.01)
            await you.settle()


def test_the_qr_code_is_black_on_white_whatever_the_terminals_colours():
    link = "http://192.168.1.20:40517/7kqm-x3fd-9hwp/"
    drawn = []
    for line in qr_code(link).split("\n"):
        cells = [span.style.split(" on ") for span in line.spans]
        drawn.append([Color.parse(ground) for _, ground in cells])
        pairs = zip(line.plain, cells, strict=True)
        drawn.append([Color.parse(ink if text == "▄" else ground) for text, (ink, ground) in pairs])
    colours = Color(255, 255, 255), Color(0, 0, 0)
    modules = segno.make_qr(link, error="L").matrix_iter(border=4)
    assert drawn[:-1] == [[colours[module] for module in row] for row in modules]


def test_the_invitation_fits_gives_advice_and_makes_way_for_the_game(drive, classic, monkeypatch):
    asked, listen = [], invitation.listen

    def listen_on_loopback(address, port):
        asked.append(address)
        return listen("127.0.0.1", port)

    monkeypatch.setattr("guesswho.game.network.host.listen", listen_on_loopback)
    monkeypatch.setattr(invitation, "_places", lambda _: [f"{each}:54321" for each in ADDRESSES])
    monkeypatch.setattr("guesswho.tui.widgets.invitation.SECONDS_BEFORE_ADVICE", 0.01)

    @drive(lambda: starting.hosted_game(Setup(classic), in_browser=True))
    async def _(you):
        await you.type("Ann", "enter")
        await until(you, "172.117.100.200.")  # These are the last words of the advice.
        host = you.screen.referee
        assert asked == ["0.0.0.0"]
        assert "firewall" in you.sees
        assert host.invitations[0] in you.sees
        assert all(line in you.sees for line in qr_code(host.invitations[0]).plain.splitlines())
        address = f"http://127.0.0.1:{host.hosting.port}/{host.hosting.code}/socket"
        async with aiohttp.ClientSession() as client, client.ws_connect(address) as page:
            await page.send_json({"type": "hello", "device": "a" * 20, "name": "[b]Bob"})
            await until(you, "Ann against [b]Bob")
        await until(you, "[b]Bob is away")
        await you.press("f8")
        assert host.invitations[0] in you.sees
