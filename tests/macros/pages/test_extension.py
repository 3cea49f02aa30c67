"""Pages, on a bare Markdown object."""

import html
import re

import pytest
from markdown import Markdown

from macros.errors import BuildError
from macros.pages.extension import TablesideExtension
from macros.pages.page import Page
from macros.project import Project
from tests.support.sites import write_files


@pytest.fixture
def render(tmp_path):
    def convert(text, house_rules=""):
        project = Project(write_files(tmp_path, {"house_rules.toml": house_rules}))
        extension = TablesideExtension(Page(project, "hex/page.md", "page.md"))
        return Markdown(extensions=["attr_list", "tables", "toc", extension]).convert(text)

    return convert


def test_figures_and_examples_come_from_the_rules(render):
    text = '{{ rules.dead_at }} {{ calculate("hex.roll").success | percent }} {{ games.hexidecimate.rules.target }}'
    assert render(text) == "<p>−5 65.6% 16</p>"


def test_a_form_holds_its_default_answer(render):
    page = render('{{ calculator("hex.roll", pool=5) }}')
    assert re.match(r'<form [^>]*data-calculator="hex.roll"', page)
    assert re.search(r'<input [^>]*value="5"[^>]* name="pool"', page)
    assert '<data data-name="success" value="1/2">50%</data>' in page


def test_two_of_one_calculator_share_no_id(render):
    ids = re.findall(r' id="(.*?)"', render('{{ calculator("hex.roll") }}\n\n{{ calculator("hex.roll") }}'))
    assert len(ids) == len(set(ids)) > 2


def test_a_heading_keeps_its_anchor(render):
    assert render("## Title {#own}") == '<h2 id="own">Title</h2>'


def test_every_row_has_an_id(render):
    assert '<tr id="sizes-minus-1">' in render('{{ table("sizes") }}')
    assert '<tr id="pool-6">' in render("| Pool | X |\n|---|---|\n| 6 | y |")
    assert render('{{ table("skills", filter_by="Attribute") }}').count('<tr id="skills-') == 30


def test_a_changed_figure_is_marked_and_still_counts(render):
    page = render(
        "{{ rules.dead_at | signed }} {{ rules.dead_at + 1 }} {{ rules.feet_per_move }}", "[hex]\ndead_at = -8"
    )
    assert page == '<p><a href="../house-rules.html" class="house-rule">−8<sup> house rule</sup></a> −7 5</p>'


def test_a_house_rules_text_stays_text(render):
    nasty = "<script>*a*|[b](c) {{ 1 }} {: onclick=x}"
    page = render('{{ table("skills") }}', f'[hex.skills."{nasty}"]\nattribute = "body"\nspecializations = ["{nasty}"]')
    assert not re.search('<script|<em|href="c"|onclick="', page)
    assert html.unescape(page).count(nasty) == 2


@pytest.mark.parametrize(
    ("macro", "message"),
    [
        ('{{ calculatorr("hex.roll") }}', "no macro “calculatorr”. Did you mean “calculator”?"),
        ('{{ calculator("hex.rol") }}', "“hex.roll”"),
        ('{{ calculator("hex.roll", pool=999) }}', "pool: must be"),
        ("{{ rules.dead }}", "“dead_at”"),
        ('{{ table("size") }}', "“sizes”"),
        ("{{ table }}", "brackets"),
        ("{{ 1 + }}", "unexpected"),
    ],
)
def test_a_mistake_is_named_with_its_line(render, macro, message):
    with pytest.raises(BuildError, match=f"^page.md:3: .*{re.escape(message)}"):
        render(f"# Title\n\n{macro}\n")
