"""The theme's parts that need no browser."""

import re
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from calculators.core.loading import built_in_games
from macros.errors import BuildError
from macros.theme import colours
from macros.theme.markup import footer_note, shade_chances
from macros.theme.material import text_styles
from macros.theme.stylesheet import site_stylesheet
from macros.theme.words import WORDS, Words
from tests.support.sites import CHECKOUT

WORD_CALL = re.compile(r"""\bwords?\(\s*(?:"([^"]+)"|'([^']+)')""")


def test_the_table_of_words_lists_exactly_those_that_the_source_uses():
    sources = (file for file in (CHECKOUT / "macros").rglob("*") if file.suffix in (".py", ".js", ".html", ".md"))
    used = {double or single for file in sources for double, single in WORD_CALL.findall(file.read_text("utf-8"))}
    # The tab of Help has its title from mkdocs.yml.
    assert sorted(WORDS) == sorted(used | {"Help"})


def test_a_sites_own_word_comes_before_materials_translation_and_that_before_english():
    word = Words("pt-BR", {"Next": "Adiante", "Show {count} more": "Mais {count} {unknown}"})
    assert [word("Next"), word("Previous"), word("All pages")] == ["Adiante", "Anterior", "All pages"]
    assert word("Show {count} more", count=3) == "Mais 3 {unknown}"
    assert Words("tlh").changed == Words("en-GB").changed == {}


@given(st.binary(min_size=3, max_size=3))
def test_any_accent_gives_shades_that_can_be_read_in_both_schemes(colour):
    shades = colours.readable_shades({"light": f"#{colour.hex()}"})
    theme = (CHECKOUT / "macros/web/styles/theme.css").read_text("utf-8")
    for shade, paper in zip(shades.values(), re.findall(r"--paper: (#\w+)", theme), strict=True):
        assert colours.contrast(colours.channels(shade), colours.channels(paper)) > 5.5


def test_an_accent_that_can_be_read_is_kept():
    accent = {"light": "#6b35b0", "dark": "#cfaaff"}
    assert colours.readable_shades(accent) == accent


def stylesheet_for(folder, **details):
    game = SimpleNamespace(name="mine", folder=str(folder), details=details)
    return site_stylesheet([game], {}, direction="ltr", is_book=False).splitlines()[-1]


def test_an_authors_game_may_bring_an_emblem(tmp_path):
    assert stylesheet_for(tmp_path, accent="red}") == '[data-game="mine"]{}'
    (tmp_path / "emblem.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg">\n<path fill="#000"/>")}</svg>')
    assert re.fullmatch(r'\[data-game="mine"\]\{--emblem:url\("[^"#}]+"\);\}', stylesheet_for(tmp_path))
    (tmp_path / "emblem.svg").write_text("<svg/>")
    with pytest.raises(BuildError, match=r"emblem\.svg: .* xmlns"):
        stylesheet_for(tmp_path)


def test_each_of_our_games_has_an_emblem_of_its_own():
    games = built_in_games()
    emblems = re.findall(r"--emblem:(url\(.*?\));", site_stylesheet(games, {}, direction="ltr", is_book=False))
    assert len(set(emblems)) == len(games) + 1


@pytest.mark.parametrize(("direction", "other"), [("ltr", "rtl"), ("rtl", "ltr")])
def test_materials_styles_keep_the_text_and_lose_the_frame(direction, other):
    css = text_styles(direction)
    for kept in (".md-typeset blockquote", "--md-footnotes-icon:url(", f"[dir={direction}]", "=slate]"):
        assert kept in css
    for dropped in (".md-header", ".md-nav", "--md-footer", "admonition", ".inline", "tabbed", f"[dir={other}]", "{}"):
        assert dropped not in css
    assert css.count("{") == css.count("}")


def test_a_footer_keeps_links_and_emphasis_and_nothing_else():
    text = "*By* [us](/about.md#who), [them](https://example.org/a.md), [no](javascript:go) <b>x</b> ![p](//h/p.png)"
    assert footer_note(text, "..") == (
        '<p><em>By</em> <a href="../about.html#who">us</a>, <a href="https://example.org/a.md">them</a>, <a>no</a> '
        "&lt;b&gt;x&lt;/b&gt; ![p](//h/p.png)</p>"
    )


def test_a_pages_cells_are_shaded_and_keep_their_alignment():
    cells = '<td style="text-align: right;">&gt;99.9%</td><td>25%</td><td>+10%</td>'
    assert shade_chances(cells) == (
        '<td style="--chance:1.00;text-align: right;">&gt;99.9%</td><td style="--chance:0.25;">25%</td><td>+10%</td>'
    )
