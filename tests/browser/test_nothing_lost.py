"""Each way in which a tool like this loses a character."""

import json
import re
import shutil

import pytest
from playwright.sync_api import expect

from calculators.games.hex.characters.model import CHARACTER
from tests.support.folders import unzipped
from tests.support.screens import backup, sample_documents, sample_texts
from tests.support.sites import build_site, hosting, write_files
from tests.support.table import PAGE, Table

KEY = "hex.character/mina"
MINA = sample_documents()[KEY]
# The tab hears nothing from the others, as when it is frozen, or when two taps cross.
DEAF = "BroadcastChannel.prototype.postMessage = () => {}"
FULL = """const put = IDBObjectStore.prototype.put;
IDBObjectStore.prototype.put = function (...values) {
  if (globalThis.isFull) throw new DOMException("No room", "QuotaExceededError");
  return put.apply(this, values);
}"""


@pytest.fixture
def table(page, address):
    return Table(page, address)


def second_tab(table, query=""):
    return Table(table.page.context.new_page(), table.root).open(query)


def test_each_keystroke_is_saved(table):
    table.seeded(query="?view=build&id=mina")
    table.page.get_by_label("Notes").press_sequentially("Late ")
    assert "Late " in table.settled().saved()["notes"]
    table.page.reload()
    expect(table.page.get_by_label("Notes")).to_have_value(table.saved()["notes"])


def test_an_update_keeps_characters_and_another_site_does_not_see_them(page, site, tmp_path):
    house = {
        "tableside.toml": 'title = "Renamed"\ngames = ["hex"]\n',
        "house_rules.toml": "[hex]\nattribute_points = 18\n",
    }
    updated = build_site(tmp_path / "site", write_files(tmp_path / "project", house))
    with hosting({"/ours/": site, "/theirs/": site}) as server:
        ours = Table(page, f"{server.origin}/ours/").seeded().tap("Raise Style")
        before = ours.stored()
        server.folders["/ours/"] = updated
        page.context.new_cdp_session(page).send("Network.clearBrowserCache")
        expect(ours.open("?view=build&id=mina").screen.locator("[data-budget=attributes]")).to_contain_text("3 left")
        assert ours.stored() == before

        theirs = Table(page, f"{server.origin}/theirs/").open()
        expect(theirs.screen.locator(".screen")).not_to_contain_text("Mina")
        assert theirs.tap(re.compile("^Copy from .ours")).saved()["style"] == 4
        assert ours.stored() == before


def test_a_newer_zip_in_another_folder_keeps_characters(page, site, tmp_path):
    old = Table(page, f"{unzipped(site, tmp_path / 'old').as_uri()}/").open().tap("New character").type("Name", "Ida")
    shutil.rmtree(tmp_path / "old")
    new = Table(old.page, f"{unzipped(site, tmp_path / 'new').as_uri()}/").open()
    expect(new.screen.locator("h2")).to_have_text("Ida")


def test_two_projects_with_one_title_keep_apart_in_folders(page, site, tmp_path):
    def opened(identity):
        folder = unzipped(site, tmp_path / identity)
        html = (folder / PAGE).read_text(encoding="utf-8")
        (folder / PAGE).write_text(html.replace('data-identity=""', f'data-identity="{identity}"'), encoding="utf-8")
        return Table(page, f"{folder.as_uri()}/").open()

    opened("one").tap("New character").type("Name", "Ida")
    expect(opened("two").screen.locator(".screen")).not_to_contain_text("Ida")


def test_a_second_tab_follows_the_first_and_keeps_its_own_typing(table):
    other = second_tab(table.seeded(), "?view=experience&id=mina")
    other.type("For", "Half typed")
    table.tap("Edit").type("Name", "Wilhelmina")
    expect(other.screen.locator("h2")).to_have_text("Wilhelmina")
    expect(other.page.get_by_label("For", exact=True)).to_have_value("Half typed")


def test_two_tabs_that_edit_at_once_lose_nothing(table):
    table.page.context.add_init_script(DEAF)
    other, third = second_tab(table.seeded()), second_tab(table, "?view=build&id=mina")
    for tab in (table, other):
        tab.control("Raise Style").evaluate(
            "(button) => { for (let n = 0; n < 15; n++) setTimeout(() => button.click()) }"
        )
    third.type("Name", "Wilhelmina")
    for tab in (table, other):
        tab.settled()
    assert CHARACTER.opened(table.saved()) == CHARACTER.opened(MINA | {"style": 33, "name": "Wilhelmina"})


def test_an_edit_to_a_character_deleted_in_another_tab_says_so(table):
    table.page.context.add_init_script(DEAF)
    second_tab(table.seeded()).tap("Delete")
    expect(table.tap("Raise Style").message).to_contain_text("has been deleted")
    assert CHARACTER.parse(table.stored()["hex.deleted_character/mina"]) == CHARACTER.opened(MINA)


def test_full_storage_warns_offers_a_backup_and_saves_when_there_is_room(table):
    table.page.goto(f"{table.root}assets/icon.svg")
    table.stored(sample_texts())
    devtools, origin = table.page.context.new_cdp_session(table.page), table.root.removesuffix(table.site)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 1})
    # Chromium asks again how much room there is only once it has used up what it was last told.
    devtools.send("Storage.clearDataForOrigin", {"origin": origin, "storageTypes": "indexeddb"})
    table.open().upload(backup(sample_documents())).tap("Raise Style", "Raise Style")
    expect(table.notice("full")).to_be_in_viewport()
    assert json.loads(table.downloaded("Download a backup"))["documents"][KEY]["style"] == 5
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    expect(table.tap("Try again").notice("full")).to_be_hidden()
    assert table.saved()["style"] == 5


def test_unsaved_work_that_another_tab_overtook_is_kept_beside_it(table):
    table.page.add_init_script(FULL)
    table.page.context.add_init_script(DEAF)
    table.seeded().page.evaluate("globalThis.isFull = true")
    table.tap("Raise Style")
    second_tab(table).tap("Lower Style")
    table.page.evaluate("globalThis.isFull = false")
    expect(table.tap("Try again").message).to_contain_text("Both versions are kept")
    assert sorted(json.loads(text)["style"] for key, text in table.stored().items() if key.startswith(KEY)) == [2, 4]


def test_blocked_storage_still_plays_and_warns_before_the_tab_closes(table):
    table.page.add_init_script("IDBFactory.prototype.open = () => { throw new DOMException('No', 'SecurityError') }")
    expect(table.open().notice("blocked")).to_be_visible()
    table.tap("New character").type("Name", "Ida").tap("Done", "Raise Style")
    documents = json.loads(table.downloaded("Download a backup"))["documents"].values()
    assert [(each["name"], each["style"]) for each in documents if "name" in each] == [("Ida", 1)]
    with table.page.expect_event("dialog") as warning:
        table.page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.accept()


def test_corrupt_and_newer_entries_are_reported_kept_and_backed_up(table):
    odd = {KEY: json.dumps(MINA)[:99], "hex.character/later": json.dumps(MINA | {"version": 99, "name": "Later"})}
    table.seeded(sample_texts() | odd)
    expect(table.screen).to_contain_text("damaged or cut short")
    expect(table.screen).to_contain_text("saved by a newer version")
    table.upload(backup({KEY: MINA, "hex.character/later": MINA | {"name": "Earlier"}})).tap(
        re.compile("^Cave Crawler"), "Raise Style"
    )
    assert odd.items() <= table.stored().items()
    documents = json.loads(table.downloaded("Download a backup"))["documents"]
    assert (documents[KEY], documents["hex.character/later"]["version"]) == (odd[KEY], 99)


def test_imports_never_replace(table):
    table.seeded(query="?view=roster").upload(backup({KEY: MINA | {"style": 9}}, version=2))
    expect(table.message).to_contain_text("newer version")
    assert table.stored() == sample_texts()
    table.tap("Dismiss").choose_file(backup({KEY: MINA | {"style": 9}}).encode())
    expect(table.screen.locator(".differences tbody")).to_have_text("Style39")
    expect(table.tap("Keep both").message).to_contain_text("the new one is “Mina Ångström (2)”")
    assert table.saved() == MINA


def test_deleting_is_undone_even_after_a_reload(table):
    table.seeded().tap("Delete").page.reload()
    assert table.settled().tap("Undo").saved() == MINA


def test_a_character_travels_by_file_and_by_link(table, new_context):
    file = table.seeded().downloaded("Export")
    assert json.loads(file)["documents"] == {KEY: MINA}
    link = table.tap("Share").page.get_by_label("Link", exact=True).input_value()
    friend = Table(new_context().new_page(), table.root)
    friend.page.goto(link)
    canvas = table.page.get_by_role("img", name="QR code")
    expect(canvas).to_have_attribute("data-qr", link)
    expect(canvas).to_have_attribute("width", re.compile(r"^1\d\d$"))
    friend.settled().tap("Save to my roster", "Roster").upload(file)
    expect(friend.message).to_contain_text("1 was here already")


@pytest.mark.parametrize("granted", [True, False])
def test_persistence_is_asked_for_and_a_refusal_brings_an_offer(table, granted):
    table.page.add_init_script(
        f"StorageManager.prototype.persist = async () => (self.asked = true, {json.dumps(granted)})"
    )
    assert not table.open().page.evaluate("self.asked")
    table.tap("New character").page.wait_for_function("self.asked")
    expect(table.notice("evictable")).to_be_visible(visible=not granted)


def test_export_works_when_python_cannot_load(table):
    table.page.goto(f"{table.root}assets/icon.svg")
    table.stored(sample_texts())
    table.page.route("**/hosted/*", lambda route: route.abort())
    table.page.goto(table.root + PAGE)
    expect(table.notice("failed")).to_be_visible()
    assert json.loads(table.downloaded("Download a backup"))["documents"] == sample_documents()
    assert json.loads(table.downloaded("Export Mina Ångström"))["documents"] == {KEY: MINA}
    table.page.unroute_all()
    expect(table.tap("Try again").screen.locator("h2")).to_have_text("Mina Ångström")


def test_a_restarted_worker_is_sent_everything_again(table):
    table.seeded().tap("Raise Style")
    table.page.evaluate("tablesidePython.call({ ask: 'screen', game: 'hex' })")
    assert table.tap("Raise Style").saved()["style"] == 5
