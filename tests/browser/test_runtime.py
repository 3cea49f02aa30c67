"""`tablesidePython`, on a bare page, with a game whose calculator misbehaves on request."""

import shutil
from itertools import product

import pytest

from macros.publish.runtime.parts import folder_only, publish_runtime
from tests.support.own_games import own_library
from tests.support.sites import hosting

GAME = """
    import os
    import random
    from typing import Annotated

    from calculators import Headline, Number, Result, Rulebook, calculator

    calls = []

    @calculator("Echo")
    def echo(rules: Rulebook, *, n: Annotated[int, Number("N", -9, 99)] = 1) -> Result:
        while n == -1:
            pass
        if n == -2:
            os.abort()
        if n == -3:
            raise KeyError("a bug")
        if n == -4:
            n = random.getrandbits(40)
        if n == -5:
            n = len(bytes(200_000_000))
        if n == -6:
            calls.append(n)
            n = len(calls)
        if n == -7:
            try:
                import colorsys
            except ImportError:
                n = 0
            else:
                n = round(colorsys.ONE_THIRD * 21)
        return Result({"n": n}, [Headline("n", "It is.")])
"""
STUCK, CRASH, BUG, RANDOM, LARGE, COUNT, LATE = -1, -2, -3, -4, -5, -6, -7

PAGE = """<!DOCTYPE html><link rel="icon" href="data:,"><script src="assets/runtime/start.js"></script><script>
const states = [tablesidePython.state];
tablesidePython.addEventListener("change", () => states.push(tablesidePython.state));
const ask = (n) => tablesidePython.call({ ask: "calculate", calculator: "own.echo", inputs: { n }, root: "" }).then(
  ({ parts, problems }) => problems ?? Number(parts.headline.match(/value="(\\d+)"/)[1]),
  (error) => error.message,
);
const complete = () => tablesidePython.isComplete ||
  new Promise((resolve) => tablesidePython.addEventListener("complete", () => resolve(true)));
</script>"""

CHANGE_SNAPSHOT = """async (reseal) => {
  const cache = await caches.open("python-snapshots");
  const [address] = await cache.keys();
  const response = await cache.match(address);
  const memory = new Uint8Array(await response.arrayBuffer());
  let seal = response.headers.get("Snapshot-Seal");
  if (reseal) {
    memory.fill(255, memory.length / 2);
    seal = seal.replace(/\\S+/, new Uint8Array(await crypto.subtle.digest("SHA-256", memory)));
  } else memory[memory.length - 5000] ^= 1;
  await cache.put(address, new Response(memory, { headers: { "Snapshot-Seal": seal } }));
}"""


@pytest.fixture(scope="module")
def bare_site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("runtime")
    publish_runtime(folder / "site", own_library(folder, GAME, ["echo"]))
    (folder / "site/index.html").write_text(PAGE)
    return folder / "site"


@pytest.fixture
def host(bare_site):
    with hosting({"/one/": bare_site, "/two/": bare_site}) as server:
        server.address = f"{server.origin}/one/"
        yield server


def ask(page, *numbers):
    return page.evaluate("(numbers) => Promise.all(numbers.map(ask))", list(numbers))


def visit(page, address):
    """Whether the visit restored a snapshot. It lasts until a new one would be stored."""
    page.goto(address)
    assert ask(page, 1) == [1]
    page.evaluate("complete()")
    return page.evaluate("tablesidePython.restored")


def test_one_python_answers_in_order_whatever_is_asked(page, host):
    page.goto(host.address, wait_until="commit")
    page.wait_for_function("typeof ask === 'function'")
    assert ask(page, *range(20)) == list(range(20))
    assert not [path for path in host.requests if folder_only(path.removeprefix("/one/"))]
    assert not page.evaluate("tablesidePython.avoidsWasmGc")

    page.add_script_tag(url="assets/runtime/start.js")
    assert ask(page, 1) == [1]
    assert len(page.workers) == 1

    name = "é\u0000🎲"
    request = {"ask": "calculate", "calculator": "own.echo", "inputs": {name: 1}, "root": ""}
    assert list(page.evaluate("(request) => tablesidePython.call(request)", request)["problems"]) == [name]
    assert list(page.evaluate("ask('\\ud83c')")) == ["n"]
    assert ask(page, LARGE, 2) == [200_000_000, 2]

    traceback, following = ask(page, BUG, 2)
    assert 'File "games/own/odds.py", line' in traceback
    assert "KeyError: 'a bug'" in traceback
    assert following == 2
    assert page.evaluate("states") == ["loading", "ready"]


def test_only_a_repeatable_request_is_repeated_and_each_has_one_reply(page, host):
    page.goto(host.address)
    # The worker's first idle moment, which would repeat the request, also completes it.
    assert page.evaluate("async (n) => [await ask(n), await complete(), await ask(n)]", COUNT) == [1, True, 2]
    request = {"ask": "calculate", "calculator": "own.echo", "inputs": {"n": COUNT}, "root": ""}
    for asked in range(4, 44, 2):
        page.evaluate("(request) => tablesidePython.call(request, { isRepeatable: true })", request)
        # The worker repeats only when it has been left alone, which asking would spoil.
        page.wait_for_timeout(200)
        if repeats := ask(page, COUNT)[0] - asked:
            break
    assert 0 < repeats < 100
    assert ask(page, 7, 8) == [7, 8]


def test_a_crashed_or_stuck_worker_is_replaced(page, host):
    page.clock.install()
    page.goto(host.address)
    before, crash, after = ask(page, 1, CRASH, 2)
    assert (before, type(crash), after) == (1, str, 2)
    assert page.evaluate("states") == ["loading", "ready", "loading", "ready"]

    page.evaluate("(n) => { ask(n).then((said) => (globalThis.stuck = said)); globalThis.next = ask(2); }", STUCK)
    while not page.evaluate("globalThis.stuck"):
        page.clock.run_for(15_000)
    assert page.evaluate("stuck") == "The calculation took too long, and was stopped"
    assert page.evaluate("next") == 2


def test_a_failed_load_rejects_and_can_be_retried(page, host, bare_site, tmp_path):
    host.folders["/one/"] = shutil.copytree(bare_site, tmp_path / "spoilt")
    spoilers = (
        lambda file: file.unlink(),
        lambda file: file.write_text("<p>Sign in to this network"),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
    )
    for part, spoil in product(("wasm", "stdlib", "core"), spoilers):
        file = next(tmp_path.rglob(f"{part}.*.bin"))
        whole = file.read_bytes()
        spoil(file)
        page.evaluate("tablesidePython.retry()") if page.url == host.address else page.goto(host.address)
        assert [type(answer) for answer in ask(page, 1) + ask(page, 2)] == [str, str]
        file.write_bytes(whole)

    page.evaluate("tablesidePython.retry()")
    assert ask(page, 3) == [3]
    assert page.evaluate("states.slice(-3)") == ["failed", "loading", "ready"]


def test_a_first_answer_does_without_the_rest_and_a_late_import_waits_for_it(page, host, bare_site, tmp_path):
    host.folders["/one/"] = shutil.copytree(bare_site, tmp_path / "partial")
    next(tmp_path.rglob("rest.*.bin")).unlink()
    page.goto(host.address)
    first, late, following = ask(page, 1, LATE, 2)
    assert (first, following) == (1, 2)
    assert "“rest” could not load" in late

    host.folders["/one/"] = bare_site
    assert ask(page, LATE) == [7]
    assert page.evaluate("states") == ["loading", "ready"]


def test_return_visits_restore_the_sites_own_snapshot_and_roll_differently(page, host, bare_site):
    assert not visit(page, host.address)
    assert not visit(page, f"{host.origin}/two/")
    rolls = set()
    for _ in range(2):
        assert visit(page, host.address)
        rolls.update(ask(page, RANDOM))
    assert len(rolls) == 2
    assert ask(page, LARGE, LATE) == [200_000_000, 7]

    start = (bare_site / "assets/runtime/start.js").read_text().replace('"snapshot": "', '"snapshot": "next')
    page.route("**/start.js", lambda route: route.fulfill(body=start, content_type="text/javascript"))
    assert not visit(page, host.address)


def test_a_damaged_snapshot_is_passed_over(page, host):
    visit(page, host.address)
    # One flipped bit, and then memory that is sealed but unusable.
    for resealed in (False, True):
        page.evaluate(CHANGE_SNAPSHOT, resealed)
        assert not visit(page, host.address)
        assert page.evaluate("states") == ["loading", "ready"]


def test_blocked_storage_does_not_matter(page, host, bare_site):
    block = "Object.defineProperty(globalThis, 'caches', { get() { throw new Error('Blocked'); } });"
    start = (bare_site / "assets/runtime/start.js").read_text()
    assert '"worker": "' in start
    start = block + start.replace('"worker": "', f'"worker": "{block}')
    page.route("**/start.js", lambda route: route.fulfill(body=start, content_type="text/javascript"))
    assert not visit(page, host.address)
