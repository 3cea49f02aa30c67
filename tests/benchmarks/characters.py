"""The sheet, the builder and the roster in the browser: with few characters, with many, and with the largest.

python -m tests.benchmarks.characters [BUILT SITE]
"""

import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from calculators.games.hex.characters.model import CHARACTER
from calculators.view.screens import Item
from tests.benchmarks.fights import REPEATS, timed
from tests.support.characters import LARGEST, MINA, crowd
from tests.support.chromium import PHONE, chromium
from tests.support.screens import sample_texts
from tests.support.sites import build_site, hosting
from tests.support.table import Table

TARGET_MS = 50
LARGEST_TARGET_MS = 2000
CROWDS = (5, 200, 990)
# Each is a selector, and the text to type there or None to tap.
ACTIONS = {
    "Changing Health": ("[aria-label='Lower Health']", None),
    "Undo": ("#undo", None),
    "Changing a quantity": ("[aria-label='Raise Rope']", None),
    "Opening a skill's roll": (".rolls a[href*='skill=']", None),
    "Rolling": ("[data-action=roll]", None),
    "Back to the sheet": (".screen-head a", None),
    "Opening an attack": (".rolls a[href*='weapon=']", None),
    "Back again": (".screen-head a", None),
    "Opening the builder": (".screen-head a", None),
    "A keystroke in the builder": ("#edit-name-value", "Mina {}"),
    "Opening a weapon in the builder": ("#toggle-weapons-w1", None),
    "Opening the roster": ("a[href='?view=roster']", None),
    "Opening the party, with everyone in it": ("a[href='?view=party']", None),
    "Opening the sheet": ("a[href='?view=sheet']", None),
}


def measure(table, character, others, repeats=REPEATS):
    equipped = character._replace(gear=(Item("Rope"),))
    table.seeded(sample_texts() | crowd(others) | {CHARACTER.key("mina"): CHARACTER.text(equipped)})
    times = {name: [] for name in ACTIONS}
    for turn in range(1, repeats + 1):
        for name, (selector, text) in ACTIONS.items():
            times[name].append(timed(table.page, selector, text and text.format(turn))[0])
    return {name: median(each) for name, each in times.items()}


def main(site=None):
    with TemporaryDirectory() as folder:
        site = Path(site) if site else build_site(Path(folder, "site"))
        with hosting({"/": site}) as server, chromium() as browser:

            def table():
                page = browser.new_context(**PHONE, service_workers="block").new_page()
                page.set_default_timeout(120_000)
                return Table(page, f"{server.origin}/")

            times = {f"{count} saved": measure(table(), MINA, count) for count in CROWDS}
            times["The largest character"] = measure(table(), LARGEST, 0, repeats=3)
    targets = f"{TARGET_MS} ms at 200, and {LARGEST_TARGET_MS // 1000} s for the largest"
    print(f"| Characters, in the browser | {' | '.join(times)} | {targets} |")
    print("| --- " * (len(times) + 2) + "|")
    for name in ACTIONS:
        cells = " | ".join(f"{column[name]:.0f} ms" for column in times.values())
        is_met = times["200 saved"][name] <= TARGET_MS and times["The largest character"][name] <= LARGEST_TARGET_MS
        print(f"| {name} | {cells} | {'yes' if is_met else '**no**'} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
