"""`tablesidePython`, on a bare page, with a game whose calculator misbehaves on request."""

import shutil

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
        return Result({"n": n}, [Headline("n", "It is.")])
"""
STUCK, CRASH, BUG, RANDOM, LARGE, COUNT = -1, -2, -3, -4, -5, -6

PAGE = """<!DOCTYPE html><link rel="icon" href="data:,"><script src="assets/runtime/start.js"></script><script>
const states = [tablesidePython.state];
tablesidePython.addEventListener("change", () => states.push(tablesidePython.state));
const ask = (n) => tablesidePython.call({ ask: "calculate", calculator: "own.echo", inputs: { n }, root: "" }).then(
  ({ parts, problems }) => problems ?? Number(parts.headline.match(/value="(\\d+)"/)[1]),
  (error) => error.message,
);
const stored = async () => (await caches.open("python-snapshots")).keys();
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


def visit_until_stored(page, address, count=1):
    page.goto(address)
    assert ask(page, 1) == [1]
    assert not page.evaluate("tablesidePython.restored")
    page.evaluate(
        "async (count) => { while ((await stored()).length < count) await new Promise((go) => setTimeout(go, 20)); }",
        count,
    )


def test_requests_made_while_loading_are_answered_in_order(page, host):
    page.goto(host.address, wait_until="commit")
    page.wait_for_function("typeof ask === 'function'")
    assert ask(page, *range(20)) == list(range(20))
    assert page.evaluate("states") == ["loading", "ready"]
    assert not [path for path in host.requests if folder_only(path.removeprefix("/one/"))]


def test_only_a_repeatable_request_is_rehearsed_and_each_has_one_reply(page, host):
    page.goto(host.address)
    assert ask(page, COUNT) == [1]
    page.wait_for_timeout(400)
    assert ask(page, COUNT) == [2]
    request = {"ask": "calculate", "calculator": "own.echo", "inputs": {"n": COUNT}, "root": ""}
    for asked in range(4, 44, 2):
        page.evaluate("(request) => tablesidePython.call(request, { isRepeatable: true })", request)
        page.wait_for_timeout(400)
        if rehearsals := ask(page, COUNT)[0] - asked:
            break
    assert 0 < rehearsals < 100
    assert ask(page, 7, 8) == [7, 8]


def test_running_the_script_again_starts_no_second_python(page, host):
    page.goto(host.address)
    page.add_script_tag(url="assets/runtime/start.js")
    assert ask(page, 1) == [1]
    assert len(page.workers) == 1


def test_any_text_crosses_whole_and_memory_can_grow(page, host):
    page.goto(host.address)
    name = "é\u0000🎲"
    problems = page.evaluate(
        "(calculator) => tablesidePython.call({ ask: 'calculate', calculator: 'own.echo', inputs: { [calculator]: 1 },"
        " root: '' })",
        name,
    )["problems"]
    assert list(problems) == [name]
    assert list(page.evaluate("ask('\\ud83c')")) == ["n"]
    assert ask(page, LARGE, 2) == [200_000_000, 2]


def test_an_exception_fails_one_request_and_keeps_the_worker(page, host):
    page.goto(host.address)
    traceback, following = ask(page, BUG, 2)
    assert 'File "games/own/odds.py", line' in traceback
    assert "KeyError: 'a bug'" in traceback
    assert following == 2
    assert page.evaluate("states") == ["loading", "ready"]


def test_a_crashed_worker_is_replaced(page, host):
    page.goto(host.address)
    before, crash, after = ask(page, 1, CRASH, 2)
    assert (before, type(crash), after) == (1, str, 2)
    assert page.evaluate("states") == ["loading", "ready", "loading", "ready"]


def test_a_stuck_worker_is_replaced(page, host):
    page.clock.install()
    page.goto(host.address)
    ask(page, 1)
    page.evaluate("(n) => void (globalThis.answers = Promise.all([ask(n), ask(2)]))", STUCK)
    page.clock.run_for(15_000)
    assert page.evaluate("answers") == ["The calculation took too long, and was stopped", 2]


@pytest.mark.parametrize("part", ["wasm", "stdlib"])
@pytest.mark.parametrize(
    "spoil",
    [
        lambda file: file.unlink(),
        lambda file: file.write_text("<p>Sign in to this network"),
        lambda file: file.write_bytes(file.read_bytes()[:-9]),
    ],
    ids=["missing", "a portal's page", "cut short"],
)
def test_a_failed_load_rejects_and_can_be_retried(page, host, bare_site, tmp_path, part, spoil):
    host.folders["/one/"] = shutil.copytree(bare_site, tmp_path / "spoilt")
    spoil(next(tmp_path.rglob(f"{part}.*.bin")))
    page.goto(host.address)
    assert [type(answer) for answer in ask(page, 1) + ask(page, 2)] == [str, str]

    host.folders["/one/"] = bare_site
    page.evaluate("tablesidePython.retry()")
    assert ask(page, 3) == [3]
    assert page.evaluate("states.slice(-3)") == ["failed", "loading", "ready"]


def test_a_return_visit_restores_a_snapshot_and_rolls_differently(page, host):
    visit_until_stored(page, host.address)
    rolls = set()
    for _ in range(2):
        page.reload()
        rolls.update(ask(page, RANDOM))
        assert page.evaluate("tablesidePython.restored")
    assert len(rolls) == 2
    assert ask(page, LARGE, 2) == [200_000_000, 2]


def test_sites_on_one_host_keep_their_own_snapshots(page, host):
    visit_until_stored(page, host.address)
    visit_until_stored(page, f"{host.origin}/two/", count=2)
    page.goto(host.address)
    assert ask(page, 1) == [1]
    assert page.evaluate("tablesidePython.restored")


def test_another_version_does_not_restore_the_snapshot(page, host, bare_site):
    visit_until_stored(page, host.address)
    start = (bare_site / "assets/runtime/start.js").read_text().replace('"snapshot": "', '"snapshot": "next')
    page.route("**/start.js", lambda route: route.fulfill(body=start, content_type="text/javascript"))
    visit_until_stored(page, host.address)


@pytest.mark.parametrize("resealed", [False, True], ids=["one bit flipped", "sealed but unusable"])
def test_a_damaged_snapshot_is_passed_over(page, host, resealed):
    visit_until_stored(page, host.address)
    page.evaluate(CHANGE_SNAPSHOT, resealed)
    page.reload()
    assert ask(page, 2) == [2]
    assert page.evaluate("[tablesidePython.restored, states]") == [False, ["loading", "ready"]]


def test_blocked_storage_does_not_matter(page, host):
    page.add_init_script("Object.defineProperty(globalThis, 'caches', { get() { throw new Error('Blocked'); } })")
    page.goto(host.address)
    assert ask(page, 1) == [1]
