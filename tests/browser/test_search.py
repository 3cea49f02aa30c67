import pytest
from playwright.sync_api import expect

from tests.support.accessibility import serious_violations
from tests.support.chromium import DESKTOP, live, value
from tests.support.hosts import host_with
from tests.support.offline import kept_visit
from tests.support.searching import ANSWERS, RESULTS, ask, cases, is_found, open_search
from tests.support.sites import build_site, hosting, write_files


@pytest.fixture(scope="module")
def reading(browser, site):
    """Gives the open search of a page."""
    page = browser.new_page(**DESKTOP)

    def read(path):
        if page.url != (site / path).as_uri():
            page.goto((site / path).as_uri())
            open_search(page)
        return page

    yield read
    page.close()


@pytest.mark.parametrize(("query", "wanted"), cases().items(), ids=list(cases()))
def test_finds_the_rule(reading, query, wanted):
    results = ask(reading("index.html"), query)
    assert is_found(results, wanted), results[:3]


@pytest.mark.parametrize("query", ["", "  ", "zzqqxx", "*", "(((", "\\", "🎲", "x" * 200])
def test_nonsense_finds_nothing(reading, query):
    page = reading("index.html")
    assert ask(page, "size")
    assert ask(page, query) == []


def test_a_sign_is_part_of_a_number(reading):
    page = reading("index.html")
    assert ask(page, "size -4")[0] == "hex/size#sizes-minus-4"
    assert ask(page, "size 4")[0] == "hex/size#sizes-4"
    assert all(result.startswith("hero/") for result in ask(page, "11-")[:5])


def test_the_manual_ranks_below_rules(reading):
    page = reading("index.html")
    results = ask(page, "searching")
    assert not results[0].startswith("guide/")
    assert ask(page, "offline")[0].startswith("guide/offline")
    assert ask(page, "words.toml")[0].startswith("guide/")


def test_each_hit_names_its_game(reading):
    page = reading("index.html")
    labels = {"hex": "HEX", "hero": "HERO", "hexagram": "Hexagram", "hexidecimate": "Hexidecimate"}
    games = [result.partition("/")[0] for result in ask(page, "contest")][:10]
    assert set(games) == set(labels)
    assert page.locator(f"{RESULTS} .place b").all_inner_texts()[:10] == [labels[game] for game in games]


@pytest.mark.parametrize("game", ["hex", "hero", "hexagram", "hexidecimate"])
def test_the_game_being_read_ranks_first(reading, game):
    page = reading(f"{game}/rulings.html")
    for query in ("contest", "modifiers", "difficulty"):
        assert ask(page, query)[0].startswith(f"{game}/"), query
    assert ask(page, "hexagram charisma")[0] == "hexagram/abilities#charisma"
    assert ask(page, "hex charisma")[0] == "hex/attributes#charisma"


def test_a_phone_lands_on_the_row(page, root):
    page.goto(root + "hex/rolls.html#chance-dice")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.type("foraging")
    page.locator(RESULTS).first.tap()
    expect(page.locator("tr:target")).to_contain_text("Survival")
    expect(page.locator("tr:target")).to_be_in_viewport()
    expect(page.locator(RESULTS).first).to_be_hidden()


def test_a_sum_is_answered_rolled_and_opened(page, root):
    page.goto(root + "credits.html")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.type("7 dice vs 3")
    answer = page.locator(ANSWERS)
    expect(answer.locator("data[data-name=success]")).to_have_attribute("value", "99/128")
    answer.get_by_role("button", name="Roll").tap()
    expect(answer.locator(".die")).to_have_count(7)
    assert serious_violations(page) == []
    page.fill(".search-input", "knockback")
    expect(page.locator(".search-answer")).to_have_count(0)
    page.fill(".search-input", "2d6>=8")
    expect(answer).to_contain_text("41.7%")
    answer.get_by_role("link").tap()
    expect(value(live(page), "success")).to_have_text("41.7%")


def test_the_chosen_characters_roll_is_offered(page, address):
    page.goto(address + "hexagram/table.html")
    page.get_by_role("button", name="sample").tap()
    expect(page.locator(".screens[data-state=live]").get_by_role("link", name="Edit")).to_be_visible()
    page.goto(address + "hexagram/checks.html")
    page.tap(".md-header__button[for=__search]")
    page.keyboard.type("wisdom")
    expect(page.locator(ANSWERS)).to_contain_text(": Wisdom")
    page.locator(ANSWERS).get_by_role("link").tap()
    expect(live(page, "hexagram.check")).to_be_visible()


@pytest.mark.parametrize(("question", "chance"), [("stealth vs 5", "3.1%"), ("revolver defense 8", "50%")])
def test_a_characters_answer_opens_with_the_same_chance(page, address, question, chance):
    page.goto(address + "hex/table.html")
    page.get_by_role("button", name="sample").tap()
    expect(page.locator(".screens[data-state=live]").get_by_role("link", name="Edit")).to_be_visible()
    # The second time, the link is to the address that is open.
    for _ in range(2):
        page.tap(".md-header__button[for=__search]")
        page.fill(".md-search__input", question)
        expect(page.locator(f"{ANSWERS} .figure")).to_contain_text(chance)
        page.locator(ANSWERS).get_by_role("link").tap()
        expect(live(page).locator(".headline")).to_contain_text(chance)
        live(page).locator("[name=modifier]").fill("3")
        expect(live(page).locator(".headline")).not_to_contain_text(chance)


def test_keys(new_context, root):
    page = new_context(**DESKTOP).new_page()
    page.goto(root + "hexagram/checks.html")
    before, box = page.locator(".md-tabs a").first, page.locator(".md-search__input")
    before.focus()
    page.keyboard.type("/wisdom")
    expect(page.locator(RESULTS).first).to_contain_text("Wisdom")
    page.keyboard.press("ArrowDown")
    expect(page.locator(RESULTS).first).to_be_focused()
    page.keyboard.press("ArrowUp")
    expect(box).to_be_focused()
    page.keyboard.press("Escape")
    expect(before).to_be_focused()
    page.keyboard.type("s")
    page.keyboard.press("Tab")
    expect(page.locator(RESULTS).first).to_be_hidden()
    expect(page.locator(".md-search :focus")).to_have_count(0)
    page.keyboard.type("fknockback\n")
    page.wait_for_url("**/hex/damage.html#knockback")


@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("size", [{"viewport": {"width": 320, "height": 640}}, DESKTOP], ids=["phone", "desktop"])
def test_open_search_and_previews_are_accessible(new_context, address, scheme, size):
    page = new_context(**size, color_scheme=scheme, reduced_motion="reduce").new_page()
    page.goto(address + "hex/style.html")
    page.locator("a[data-term$='#flaws']").tap()
    expect(page.get_by_role("tooltip")).to_be_in_viewport(ratio=0.99)
    assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert serious_violations(page) == []
    open_search(page)
    ask(page, "damage")
    page.keyboard.press("ArrowDown")
    page.evaluate("Promise.allSettled(document.getAnimations().map((each) => each.finished))")
    assert serious_violations(page) == []


def test_nothing_loads_before_the_first_focus_and_python_is_not_needed(page, address):
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.route("**/*.bin", lambda route: route.abort())
    page.goto(address + "hex/rolls.html", wait_until="networkidle")
    assert not [url for url in requests if "search" in url]
    page.locator(".md-search__input").focus()
    page.keyboard.type("telling blow\n")
    page.wait_for_url("**/attacks.html#telling-blows")
    assert all(url.startswith((address, "blob:", "data:")) for url in requests)


def test_search_and_previews_work_once_the_server_has_stopped(new_context, site):
    with hosting({"/rules/": site}, host_with("no-store")) as server:
        page = kept_visit(new_context(service_workers="allow"), f"{server.origin}/rules/credits.html")
    page.reload()
    page.locator(".md-search__input").focus()
    page.keyboard.type("12-")
    expect(page.locator(ANSWERS)).to_contain_text("74.1%")
    page.fill(".search-input", "")
    page.keyboard.type("knockback\n")
    page.locator("#knockback ~ p a[data-term]").first.tap()
    expect(page.get_by_role("tooltip")).to_contain_text("raw muscle")


def test_a_failed_load_is_told_and_tried_again(page, address):
    page.route("**/search/index.js", lambda route: route.abort(), times=1)
    page.goto(address + "credits.html")
    page.locator(".md-search__input").focus()
    expect(page.locator(".md-search-result__meta")).to_contain_text("could not load")
    page.keyboard.type("mammoth")
    expect(page.locator(RESULTS).first).to_contain_text("Size 2")


def test_follows_a_project_and_keeps_its_text_as_text(page, tmp_path):
    markup = "<img src=x onerror=alert(1)>"
    skill = f'Occult = {{ attribute = "willpower", specializations = ["Séances {markup}"] }}'
    files = {
        "tableside.toml": 'games = ["hex"]',
        "house_rules.toml": f"[hex]\nknockback_feet = 7\n[hex.sizes.3]\nmax_body_strength = 9\n[hex.skills]\n{skill}",
        "docs/our night.md": "# Pizza rota\n\nAda brings anchovies.",
        "games/duel/rules.toml": "",
        "games/duel/words.toml": '[terms]\nGrit = "harm#grit"\n[synonyms]\nGrit = ["moxie"]',
        "docs/duel/harm.md": f'# Harm\n\nLose Grit.\n\n## Grit\n\nNerve {{{{ "{markup}" }}}}',
    }
    site = build_site(tmp_path / "site", write_files(tmp_path / "project", files))
    page.goto((site / "duel/harm.html").as_uri())
    page.tap("a[data-term]")
    expect(page.locator(".term-preview")).to_contain_text(f"Nerve {markup}")
    open_search(page)
    for query, address, text in [
        ("seance", "hex/skill-list#skills-occult", markup),
        ("knockback", "hex/damage#knockback", "7 (house rule) ft"),
        ("size 3", "hex/size#sizes-3", "House rule"),
        ("anchovy", "our%20night", "Our table"),
        ("moxie", "duel/harm#grit", markup),
    ]:
        assert ask(page, query)[0] == address
        expect(page.locator(RESULTS).first).to_contain_text(text)
        assert page.locator(".md-search img, .term-preview img").count() == 0
    assert not [result for result in ask(page, "telling blow") if result.startswith("hexidecimate/")]
