"""The duel, the encounters and the tracker in the browser, at table size and at ten times that.

python -m tests.benchmarks.fights [BUILT SITE]
"""

import json
import sys
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory
from time import perf_counter

from calculators.documents.log import MOST_LINES
from tests.support.characters import MINA
from tests.support.chromium import PHONE, chromium, live
from tests.support.sites import build_site, hosting
from tests.support.table import Table
from tests.support.tracker import Tracker, prepared

REPEATS = 5
MOOKS = 6
ENCOUNTERS = 20
PARTY = ("Ida 10/6/3/5/6", "Otto 8/5/3/6/4", "Doc 7N/4/2/5/5", "Mina 9/6/2/4/5")

# From the event until the page has been redrawn, and the longest that the page could not take a keystroke.
TIMED = """async ([selector, text]) => {
  const element = document.querySelector(selector);
  const root = element.closest("[data-state]");
  let stall = 0, tick = performance.now();
  const timer = setInterval(() => {
    stall = Math.max(stall, performance.now() - tick);
    tick = performance.now();
  });
  const done = new Promise((resolve, reject) => {
    const earlier = [];
    const watcher = new MutationObserver((records) => {
      earlier.push(...records.map(({ oldValue }) => oldValue));
      if (root.dataset.state === "invalid") reject(new Error(root.textContent));
      // A screen with odds to work out is live only for a moment.
      if (![...earlier.slice(1), root.dataset.state].includes("live")) return;
      watcher.disconnect();
      root.offsetHeight;
      resolve(performance.now());
    });
    watcher.observe(root, { attributeFilter: ["data-state"], attributeOldValue: true });
  });
  const start = performance.now();
  if (text === null) element.click();
  else Object.assign(element, { value: text }).dispatchEvent(new Event("input", { bubbles: true }));
  const end = await done;
  clearInterval(timer);
  return [end - start, stall];
}"""


def timed(page, selector, text=None):
    # Long enough for the guard against double taps to lift.
    page.wait_for_timeout(60 if text is not None else 380)
    return page.evaluate(TIMED, [selector, text])


def duel(page, origin, health, pool, initiative):
    """A Stun of half the Health leaves the most outcomes to follow."""
    figures = {"attack": pool, "defense": pool, "stun": health // 2, "health": health, "initiative": initiative}
    query = "&".join(f"{side}{name}={value}" for side in ("", "opposing_") for name, value in figures.items())
    page.goto(f"{origin}/hex/calculators/duel.html?{query}")
    live(page)
    return median(timed(page, "[name=attack]", str(pool - 1 + turn % 2))[0] for turn in range(REPEATS))


def encounter(page, origin, scale):
    page.goto(f"{origin}/hex/calculators/encounter.html")
    live(page).locator("[name=party]").fill("\n".join(f"{scale} x {line}" for line in PARTY))
    live(page)
    runs = [timed(page, "[name=foes]", f"Raptor {turn} x{3 * scale} 10/7/3/7/4") for turn in range(REPEATS)]
    low, high = json.loads(page.locator("data[data-name=win_interval]").get_attribute("value"))
    return median(each[0] for each in runs), 50 * (high - low), max(each[1] for each in runs)


def heavy_encounter(page):
    timed(page, "[name=foes]", "B 10/6/3/43/6")
    timed(page, "[name=party]", "A x8 10/6/3/43/6")
    return timed(page, "[name=foes]", "B x8 10/6/3/43/6")[0]


def long_fight(fighters, characters):
    """Half are saved characters, a group of mooks is to act, and both the log and the undo history are full."""
    table = Tracker(
        [MINA._replace(name=f"Hero {place}", in_party=place < fighters // 2) for place in range(characters)]
    )
    table.do("add_party")
    table.do("add_pasted", text=f"Mook x{MOOKS} 4/5/3/5/30")
    table.do("add_pasted", text=f"Thug x{fighters // 2 - MOOKS} 8/5/3/5/3", is_group=False)
    table.do("next_round", after=0)
    for step in range(MOST_LINES):
        if step % 40 == 39:
            table.do("next_round", after=step // 40 + 1)
        table.attack(1 + step % (fighters // 2), fighters - step % (fighters // 2), 0, 0)
    table.do("next_round", after=table.fight.round, **{f"initiative_{fighters // 2 + 1}": 30})
    return table.documents


def tracker(page, origin, fighters, characters):
    """Each kind of action's median time."""
    Table(page, f"{origin}/").seeded(long_fight(fighters, characters), "?view=fight")
    taps = [
        ("choosing a target", ".lineup button.primary"),
        ("six mooks' attacks", "#attack-roll"),
        ("choosing a target", ".lineup button.primary"),
        ("rolling an attack", "#attack-roll"),
        ("undo", "#undo"),
        ("undo", "#undo"),
        ("holding", "#turn-hold"),
        ("undo", "#undo"),
        ("opening a fighter", "#fighter-1-name"),
        ("changing Health", "#step_health button"),
        ("undo", "#undo"),
        ("asking for the odds", "#open-odds"),
        ("closing the odds", "#open-odds"),
        ("opening the list of characters", "#open-adding"),
        ("adding a fighter", "#saved-fighters li button"),
        ("undo", "#undo"),
        ("showing more of the log", "#show-earlier"),
        ("asking for a new fight", "#new-fight"),
        ("putting the fight aside", "#new-fight-panel .primary"),
        ("rolling Initiative", "#turn-next_round"),
        ("undo", "#undo"),
        ("undoing a new fight", "#undo"),
    ]
    times = {}
    for name, selector in taps * (REPEATS if fighters < 100 else 1):
        times.setdefault(name, []).append(timed(page, selector)[0])
    return {name: median(each) for name, each in times.items()}


def encounter_list(page, origin):
    """The time to draw the list, for its odds and then its counts to fill in, and the longest wait of a keystroke."""
    table = Tracker([MINA._replace(name=f"Hero {place}", in_party=place < len(PARTY)) for place in range(200)])
    for place in range(ENCOUNTERS):
        boss = f"Boss {9 + place % 4}/{5 + place % 3}/3/{6 + place % 5}/5"
        prepared(table, f"Room {place}", f"Thug x{2 + place % 6} {6 + place % 3}/4/2/{3 + place % 2}/3\n{boss}")
    Table(page, f"{origin}/").seeded(table.documents, "?view=fight")
    drawn = timed(page, "a[href='?view=encounters']")[0]
    start, waits = perf_counter(), []

    def typing_until_done(selector):
        # A space more or less searches for the same thing.
        while page.locator(f"{selector}[aria-busy]").count():
            waits.append(timed(page, ".screens [name=search]", " " * (1 + len(waits) % 2))[0])
            page.wait_for_timeout(200)
        return drawn + 1000 * (perf_counter() - start)

    return drawn, typing_until_done(".forecast"), typing_until_done(".foe-counts"), max(waits, default=0)


def measure(page, origin):
    """Yields each row's label, milliseconds, remark and target."""
    yield "Duel: Health 20, pools of 20", duel(page, origin, 20, 20, 20), "", 100
    yield "Duel at its limit: Health 40", duel(page, origin, 40, 17, 3), "", None
    for scale, target in ((1, 1000), (10, None)):
        took, margin, stall = encounter(page, origin, scale)
        remark = f"±{margin:.2f} points; typing waits at most {stall:.0f} ms"
        yield f"Encounter: {4 * scale} against {3 * scale}, both tactics", took, remark, target
    yield "Encounter: eight a side at Health 43, its limit", heavy_encounter(page), "Health 200 is refused", 2000
    drawn, odds, counts, wait = encounter_list(page, origin)
    yield f"A list of {ENCOUNTERS} encounters is usable", drawn, "", 100
    remark = f"the counts follow by {counts:.0f} ms; a search is answered within {wait:.0f} ms meanwhile"
    yield "Its odds have filled in, while the reader types", odds, remark, 3000
    for fighters, characters, target in ((40, 200, 50), (398, 1000, None)):
        times = tracker(page, origin, fighters, characters)
        slowest = max(times, key=times.get)
        remark = f"{slowest}; an attack takes {times['rolling an attack']:.0f} ms"
        yield f"Tracker's slowest action: {fighters} fighters, {characters:,} saved", times[slowest], remark, target


def main(site=None):
    with TemporaryDirectory() as folder:
        site = Path(site) if site else build_site(Path(folder, "site"))
        with hosting({"/": site}) as server, chromium() as browser:
            page = browser.new_context(**PHONE, service_workers="block").new_page()
            page.set_default_timeout(120_000)
            rows = list(measure(page, server.origin))
    print("| Fights, in the browser | Time | Notes | Target | Met |\n| --- | --- | --- | --- | --- |")
    for label, took, remark, target in rows:
        verdict = f"{target} ms | {'yes' if took <= target else '**no**'}" if target else " | "
        print(f"| {label} | {took:.0f} ms | {remark} | {verdict} |")


if __name__ == "__main__":
    main(*sys.argv[1:])
