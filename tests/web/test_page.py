"""A whole game in a real browser at the size of a phone.

It needs Chromium on the PATH, and Playwright. Without them it is skipped, unless
GUESSWHO_REQUIRE_BROWSER is set, as it is in `.ci/run`.
"""

import asyncio
import os
import shutil
from importlib.util import find_spec

import pytest

from guesswho.game.network.protocol import GUEST, HOST
from guesswho.game.state import Setup
from tests.made_boards import CLASSIC
from tests.web.hosting import host_asks, new_host, resumed, serving, until

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
NO_BACKGROUND_NETWORKING = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
SMALL_TARGETS = """() => [...document.querySelectorAll("button, input:not([type=checkbox])")]
    .filter((each) => each.offsetParent && Math.min(each.offsetWidth, each.offsetHeight) < 44)
    .map((each) => each.outerHTML)"""
MARKUP = "<img src=x><b>Ann"


def test_a_whole_game_survives_a_reload_and_a_host_that_quits():
    if not (CHROMIUM and find_spec("playwright")):
        stop = pytest.fail if os.environ.get("GUESSWHO_REQUIRE_BROWSER") else pytest.skip
        stop('The browser test needs chromium on the PATH, and pip install ".[browser-test]".')
    asyncio.run(with_browser(play))


async def with_browser(script):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        launch = playwright.chromium.launch
        async with await launch(executable_path=CHROMIUM, args=NO_BACKGROUND_NETWORKING) as browser:
            await script(browser)


async def play(browser):
    page, errors, requests = await browser.new_page(**PHONE), [], []
    page.on("pageerror", lambda error: errors.append(error))
    page.on("request", lambda request: requests.append(request.url))

    async def sees(text):
        await page.get_by_text(text).and_(page.locator(":not(#announcer):visible")).first.wait_for()

    async def tap(name, exact=True):
        button = page.get_by_role("button", name=name, exact=exact)
        await button.wait_for()
        assert await page.evaluate(SMALL_TARGETS) == []
        assert await page.evaluate("() => document.documentElement.scrollWidth") == 360
        await asyncio.sleep(0.4)  # A quicker tap could count as the second of a double tap.
        await button.tap()

    async with serving(new_host(Setup(CLASSIC), MARKUP)) as host:
        await page.goto(link := host.invitations[0])
        await sees(f"{MARKUP} invites you")
        await page.get_by_label("What is your name?").fill("Bob")
        await tap("Join the game")
        await tap("Bill:", exact=False)
        await tap("Choose Bill")
        await until(lambda: GUEST not in host.game.choosing)
        host.choose(HOST, CLASSIC.character("Maria"))
        host_asks(host, "hat")
        await tap("hat")
        await sees("Yes for 5 of your cards")
        assert await page.get_by_role("button", name="would say yes").count() == 5
        await tap("Ask")
        await sees("5 left")

        await page.reload()
        host_asks(host, "beard")
        await sees(f"{MARKUP}: Does your character have a beard? Yes.")
        assert await page.get_by_role("button", name="flipped down").count() == 19

        second_phone = await browser.new_page(**PHONE)
        await second_phone.goto(link)
        await second_phone.get_by_text("This seat is taken").wait_for()
        await second_phone.close()

    # A question that is asked while the host is away is played when the host is back.
    await sees("Reconnecting")
    await page.get_by_label("Type a question").fill("is it a woman?")
    await page.keyboard.press("Enter")
    await sees("will be sent")
    async with serving(resumed(host)) as host:
        await sees("2 left")
        host_asks(host, "bald")
        await sees("Your turn")
        await tap("Maria:", exact=False)
        await tap("Guess Maria")
        await tap("Yes, guess")
        await sees("You win!")
        assert (host.game.winner, len(host.game.turns)) == (GUEST, 6)
        await tap("Play again")
        host.next_game(HOST)
        await sees("Tap a card to be your secret")

    assert not errors
    assert all(url.startswith(link) and not url.endswith("/x") for url in requests)
