from playwright.sync_api import expect

from tests.support.chromium import DESKTOP

PAGE = "hex/damage.html"


def stun(page):
    return page.locator("a[data-term$='#stun']").first


def preview(page):
    return page.get_by_role("tooltip")


def test_a_tap_previews_in_place_with_a_way_on(page, root):
    page.goto(root + PAGE)
    stun(page).tap()
    expect(preview(page)).to_contain_text("Stun = Body")
    expect(preview(page)).to_be_in_viewport(ratio=1)
    assert page.url == root + PAGE
    page.tap("#stun-and-knockout", position={"x": 4, "y": 4})
    expect(preview(page)).to_have_count(0)
    stun(page).tap()
    preview(page).get_by_text("Read the rule").tap()
    page.wait_for_url("**/secondary-attributes.html#stun")
    expect(preview(page)).to_have_count(0)
    page.locator("a[data-term$='#body']").first.tap()
    expect(preview(page)).to_contain_text("punishment")
    page.locator("a[data-term$='#body']").first.tap()
    page.wait_for_url("**/attributes.html#body")


def test_a_tap_on_an_ordinary_link_navigates_at_once(page, root):
    page.goto(root + "hex/index.html")
    page.locator(".page a[href='size.html']").first.tap()
    page.wait_for_url("**/hex/size.html")


def test_hovering_previews_and_a_click_follows(new_context, root):
    page = new_context(**DESKTOP, has_touch=False).new_page()
    page.clock.install()
    page.goto(root + PAGE)
    stun(page).hover()
    preview(page).hover()
    page.clock.run_for("01:00")
    expect(preview(page)).to_contain_text("Stun = Body")
    page.mouse.move(2, 500)
    expect(preview(page)).to_have_count(0)
    stun(page).click()
    page.wait_for_url("**/secondary-attributes.html#stun")


def test_keyboard(new_context, root):
    page = new_context(**DESKTOP).new_page()
    page.goto(root + PAGE)
    page.locator("#stun-and-knockout .headerlink").focus()
    page.keyboard.press("Tab")
    expect(stun(page)).to_have_attribute("aria-describedby", "term-preview")
    expect(preview(page)).to_contain_text("Stun = Body")
    page.keyboard.press("Escape")
    expect(preview(page)).to_have_count(0)
    expect(stun(page)).to_be_focused()
    page.keyboard.press("Enter")
    page.wait_for_url("**/secondary-attributes.html#stun")


def test_a_tap_follows_the_link_if_definitions_cannot_load(page, address):
    page.route("**/definitions.js", lambda route: route.abort())
    page.goto(address + PAGE)
    stun(page).tap()
    page.wait_for_url("**/secondary-attributes.html#stun")
