"""Takes the README's picture of four phones. Run `python -m tests.support.screenshot SITE` on a built site."""

import re
import sys
from base64 import b64encode
from pathlib import Path

from tests.support.chromium import PHONE, chromium, live
from tests.support.sites import CHECKOUT, hosting
from tests.support.table import Table

FOES = (
    "Raptor x2: attack 8, defense 5, stun 3, health 7, initiative 6\nCultist x4: attack 5, defense 4, stun 2, health 4"
)
FRAMES = """<style>
    body { display: flex; gap: 20px; width: max-content; margin: 0 }
    img { width: 375px; border: 8px solid #4a4f5a; border-radius: 30px }
</style>"""


def scenes(page, root):
    """Leaves the page in each of the states to be shown, in turn."""
    page.goto(root)
    page.wait_for_selector("html[data-offline=ready]")
    yield
    page.goto(f"{root}hex/calculators/roll.html?pool=9&difficulty=4")
    live(page).locator("[data-action=roll]").tap()
    page.locator(".verdict").wait_for()
    page.evaluate("scrollTo(0, 110)")
    yield
    table = Table(page, root).open().tap(re.compile("[Ss]ample")).open()
    yield
    page.emulate_media(color_scheme="dark")
    table.open("?view=fight").tap(re.compile("Add the party"))
    table.type("Stat blocks, or a line each", FOES).tap("Add these", "Roll Initiative")
    page.reload()
    table.settled().tap(re.compile("^Attack "))
    yield


def take_screenshot(site):
    with chromium() as browser, hosting({"/rules/": site}) as server:
        phone = PHONE | {"viewport": {"width": 375, "height": 760}}
        page = browser.new_page(**phone, device_scale_factor=1.5, reduced_motion="reduce")
        pictures = []
        for _ in scenes(page, f"{server.origin}/rules/"):
            page.wait_for_selector("html[data-offline=ready]")
            pictures.append(f'<img src="data:image/png;base64,{b64encode(page.screenshot()).decode()}">')
        sheet = browser.new_page(device_scale_factor=1.5)
        sheet.set_content(FRAMES + "".join(pictures))
        sheet.locator("body").screenshot(path=CHECKOUT / "screenshot.png", omit_background=True)


if __name__ == "__main__":
    take_screenshot(Path(sys.argv[1]))
