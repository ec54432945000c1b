import asyncio

from textual.app import App

from guesswho.tui.drafts import Completion
from guesswho.tui.widgets.lists import Picker


def test_a_list_that_is_not_laid_out_yet_can_be_paged():
    async def page():
        async with App().run_test() as pilot:
            picker = Picker()
            picker.display = False
            await pilot.app.mount(picker)
            picker.offer([Completion(word, word, 1) for word in "abcdef"], 2)
            picker.action_page_down()
            assert picker.highlighted == 0
            picker.display = True
            await pilot.pause()
            picker.action_page_down()
            assert picker.chosen.text == "f"

    asyncio.run(page())
