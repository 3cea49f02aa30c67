"""Our macros, other tools' braces, and the sandbox."""

import html
import re

import pytest

from macros.errors import BuildError
from macros.project import Project
from tests.support.pages import body, on_screen, problems, render
from tests.support.sites import write_files


@pytest.fixture
def hex_page(tmp_path):
    def convert(text, house_rules=""):
        project = Project(write_files(tmp_path, {"house_rules.toml": house_rules}))
        return body(text, project=project, path="hex/page.md")

    return convert


def test_figures_and_examples_come_from_the_rules(hex_page):
    text = '{{ rules.dead_at }} {{ calculate("hex.roll").success | percent }} {{ games.hexidecimate.rules.target }}'
    assert hex_page(text) == "<p>−5 65.6% 16</p>"


def test_a_form_holds_its_default_answer(hex_page):
    page = hex_page('{{ calculator("hex.roll", pool=5) }}')
    assert re.match(r'<form [^>]*data-calculator="hex.roll"', page)
    assert re.search(r'<input [^>]*value="5"[^>]* name="pool"', page)
    assert '<data data-name="success" value="1/2">50%</data>' in page


def test_two_of_one_calculator_share_no_id(hex_page):
    ids = re.findall(r' id="(.*?)"', hex_page('{{ calculator("hex.roll") }}\n\n{{ calculator("hex.roll") }}'))
    assert len(ids) == len(set(ids)) > 2


def test_every_row_has_an_id(hex_page):
    assert '<tr id="sizes-minus-1">' in hex_page('{{ table("sizes") }}')
    assert '<tr id="pool-6">' in hex_page("| Pool | X |\n|---|---|\n| 6 | y |")
    skills = hex_page('{{ table("skills", filter_by="Attribute") }}')
    assert skills.count('<tr id="skills-') == 30
    assert 'value="Dexterity" aria-pressed="false"' in skills


def test_a_changed_figure_is_marked_and_still_counts(hex_page):
    text = "{{ rules.dead_at | signed }} {{ rules.dead_at + 1 }} {{ rules.feet_per_move }}"
    page = hex_page(text, "[hex]\ndead_at = -8")
    assert page == '<p><a href="../house-rules.html" class="house-rule">−8<sup> house rule</sup></a> −7 5</p>'


def test_a_modifier_of_0_keeps_its_sign_and_one_die_is_one(hex_page):
    text = "the attribute {{ rules.untrained_modifier | modifier }}, "
    text += '{{ rules.total_attack_dice | counted("die", "dice") }}'
    page = hex_page(text, "[hex]\nuntrained_modifier = 0\ntotal_attack_dice = 1")
    assert on_screen(page) == "the attribute +0 house rule, 1 die house rule"


def test_a_house_rules_text_stays_text(hex_page):
    nasty = "<script>*a*|[b](c) {{ 1 }} {: onclick=x} ~~d~~ ==e== [[f]]"
    rules = f'[hex.skills."{nasty}"]\nattribute = "body"\nspecializations = ["{nasty}"]'
    for text in ('{{ table("skills") }}', '{% include "house-rules.md" %}'):
        page = hex_page(text, rules)
        assert not re.search('<script|<em|<del|<mark|href="c"|onclick="', page)
        assert html.unescape(page).count(nasty) == 2


def test_the_house_rules_page_is_in_a_players_words(hex_page):
    rules = """
        [hex]
        damage_rule = "flat"
        nonlethal_kills = true
        skills.Sailing = { attribute = "dexterity", specializations = ["Rigging", "Storms"] }
        cover = { half = { dice = 3 }, major = false }
        ranges = { within = false, double.default = true }
        sizes.1.max_body_strength = 9
    """
    page = hex_page('{% include "house-rules.md" %}', rules)
    lines = [on_screen(line) for line in re.findall("<li>(.*?)</li>", page)]
    assert lines[0] == "How an attack becomes damage Flat In place of the published rule."
    assert lines[1].endswith("Yes In the published game: No")
    assert lines[2] == "Skill: Sailing New Attribute: Dexterity. Specializations or disciplines: Rigging, Storms."
    assert re.fullmatch(r"Cover: Half.* \(Defense dice\) \+3 In the published game: \+\d", lines[3])
    assert re.fullmatch("Cover: Major.* Removed", lines[4])
    assert sum("Calculators and examples start from it." in line for line in lines) == 1
    assert not re.search(r"\w[_.]\w|true|false", " ".join(lines))


def test_a_roll_is_a_button_whose_label_stays_text():
    page = body('{{ roll("2d6>4", "<Fire>") }}')
    assert 'data-roll="2d6&gt;4"' in page
    assert ">&lt;Fire&gt;</button>" in page


@pytest.mark.parametrize(
    ("macro", "message"),
    [
        ('{{ calculatorr("hex.roll") }}', "no macro “calculatorr”. Did you mean “calculator”?"),
        ('{{ calculator("hex.rol") }}', "“hex.roll”"),
        ('{{calculator("hex.roll", pool=999)}}', "pool: must be"),
        ('{{ calculator("hex.roll" }}', "unexpected"),
        ('{{ calculator("hex.roll") }', "unexpected"),
        ("{{ rules.dead }}", "“dead_at”"),
        ('{{ table("size") }}', "“sizes”"),
        ('{{ table("sizes", filter_by="Exampel") }}', "“Example”"),
        ("{{ table }}", "brackets"),
        ("{% for game in games.values() %}", "endfor"),
        ('{{ roll("3d") }}', "at character"),
        ('{{ roll("2000d10000") }}', "at character"),
    ],
)
def test_a_mistake_is_named_with_its_line(hex_page, macro, message):
    with pytest.raises(BuildError, match=f"^hex/page.md:6: .*{re.escape(message)}"):
        hex_page(f"---\na: 1\n---\n<!-- a note\nof two lines -->\n{macro}\n")


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{% for n in [1, 2] + ([3] if 'hex' in games else []) %}{{ n * 2 }} {% endfor %}", "2 4 6"),
        ("{% for name in ['Brawl', 'Sail'] if name in games.hex.rules.skills %}{{name}}{% endfor %}", "Brawl"),
        ("{% set n = 3 %}{% if n > 2 %}many{% else %}few{% endif %}", "many"),
        ("{% macro twice(word) %}{{ word }} {{ word }}{% endmacro %}{{ twice('ha') }}", "ha ha"),
        ("{% if nothing is defined %}a{% else %}b{% endif %}{## note ##} {{ 1 + 2 }}", "b 3"),
        ("{% raw %}{{ roll(1) }}{% endraw %} {{ site.title }}", "{{ roll(1) }} Tableside"),
    ],
)
def test_plain_jinja_runs(text, shown):
    assert (on_screen(body(text)), problems(render(text))) == (shown, [])


@pytest.mark.parametrize(
    ("text", "shown", "is_reported"),
    [
        ("a {% include generator.html %} b", "a b", True),
        ("a {% for game in site.data.games %}{{ game.title }}{% endfor %} b", "a b", True),
        ("{% if page.toc %}a{% elsif x %} b{% endif %} {{ 1 + 1 }}", "a b 2", True),
        ('{% panel style="info" %}\nMind.\n{% endpanel %}', "Mind.", True),
        ("a {% comment %}secret{% endcomment %} b", "a b", False),
        ("a {{< figure src=x >}} {{ site.time | date: '%Y' }} b", "a b", True),
        ("---\nauthor: Ann *B*\n---\nBy {{ page.author }}", "By Ann *B*", False),
        ("&{template:x} {{name=Axe}} {{roll=1}} {{roll}}", "&{template:x} {{name=Axe}} {{roll=1}} {{roll}}", True),
        ("{{monster,frame\nIt has {{ 1 + 1 }} heads.\n}}", "It has 2 heads.", False),
        ("{{monster and\nIt has {{ 1 + 1 }} heads.\n}}", "{{monster and It has 2 heads. }}", False),
        ("`{% include x.html %}` and `{{ x }}`", "{% include x.html %} and {{ x }}", False),
        ("| Cost | X |\n|-|-|\n| 2 {G} | {W/U} |", "CostX2 {G}{W/U}", False),
    ],
)
def test_another_tools_braces_do_not_stop_a_page(text, shown, is_reported):
    assert (on_screen(body(text)), bool(render(text).problems)) == (shown, is_reported)


@pytest.mark.parametrize(
    "address",
    ["{{ site.baseurl }}/b/", "{{ '/b' | relative_url }}", "{% link b.md %}", "{{site.url}}{{site.baseurl}}/b"],
)
def test_jekylls_addresses_lead_to_their_page(address):
    assert body(f"[B]({address})", others={"b.md": ""}) == '<p><a href="b.html">B</a></p>'


@pytest.mark.parametrize(
    "macro",
    [
        "{{ roll.func.__globals__ }}",
        "{{ games.hex.calculators()[0].__class__ }}",
        "{% set x = ''.__class__.__mro__ %}{{ x }}",
        "{{ calculator.args[0].project.root.name }}",
        "{{ calculator.args[0].found.held }}",
        "{{ 9 ** (9 ** 9) }}",
        "{{ 'a' * 10 ** 10 }}",
        "{% for a in range(90000) %}{% for b in range(90000) %}{% endfor %}{% endfor %}",
        "{% for a in range(90000) %}{{ 'a' * 1000 }}{% endfor %}",
    ],
)
def test_a_page_cannot_leave_the_sandbox_or_exhaust_it(macro):
    with pytest.raises(BuildError, match=r"^page\.md"):
        render(macro)
