"""Markdown as people write it."""

import re
from random import Random

import pytest
from markdown_it import MarkdownIt

from macros.pages.source import parse_source
from macros.project import Project
from tests.support.pages import body, on_screen, problems, render
from tests.support.sites import write_files

COMMONMARK = MarkdownIt("commonmark").enable("table")


def outline(markup):
    """The lists, tables and quotes, and the words in them."""
    return re.findall(r"</?(?:ul|ol|li|tr|blockquote)\b|\bw\d+", re.sub(r' [\w-]+="[^"]*"', "", markup))


@pytest.mark.parametrize(
    "text",
    [
        "w1\n- w2\n- w3",
        "- w1\n  - w2\n    - w3\n- w4",
        "- w1\n\t- w2\n\t\t- w3",
        "1. w1\n   - w2\n\n   w3\n2. w4",
        "1) w1\n2) w2\n\n- w3\n+ w4",
        "w1\n1984. w2",
        "- w1\nw2\n# w3\nw4",
        "> w1\n> - w2\n>   - w3\n- w4",
        "- w1\n\n      - w2",
        "- w1\n  ```\n  - w2\n\n  - w3\n  ```\n- w4",
        "w1\n| w2 | w3 |\n|---|---|\n| w4 | w5 |\n## w6\nw7",
        "- w1\n\n  | w2 | w3 |\n  |--|--|\n  | w4 | w5 |\n- w6",
        " <details markdown='block'>\n   <summary>\n w1\n  </summary>\n\n  - w2\n\n</details>",
        "- w1\n* * *\n- w2",
        "<details>\n<summary>w1</summary>\n\n- w2\n- w3\n\n</details>",
    ],
)
def test_blocks_are_commonmarks(text):
    assert outline(body(f"# Title\n\n{text}")) == outline(COMMONMARK.render(text))


@pytest.mark.parametrize("seed", range(40))
def test_any_well_formed_nesting_is_commonmarks(seed):
    source, words = Random(seed), (f"w{number}" for number in range(10_000))

    def some_list(depth):
        marker, gap = source.choice(["- ", "* ", "1. ", "-   "]), source.choice([[], [""]])
        for _ in range(source.randint(1, 3)):
            yield marker + next(words)
            inside = source.choice([[], [next(words)], ["", next(words)]])
            inside += list(some_list(depth - 1)) if depth and source.random() < 0.6 else []
            yield from (" " * len(marker) + line for line in inside)
            yield from gap

    text = "\n".join([next(words), *some_list(3)])
    assert outline(body(text)) == outline(COMMONMARK.render(text))


@pytest.mark.parametrize(
    ("text", "markup"),
    [
        ("3. a\n4. b", '<ol start="3"><li>a</li><li>b</li></ol>'),
        ("1. a\n  - b", "<ol><li>a<ul><li>b</li></ul></li></ol>"),
        ("~~a~~ ==b== ~5 \\<c>", "<del>a</del> <mark>b</mark> ~5 &lt;c&gt;"),
        ("a\\\nb", "a<br>\nb"),
        ("| A | B |\n|-|-|\n| `[[a|b]]` | c |", "<code>[[a|b]]</code>"),
        ("#tag", "<p>#tag</p>"),
        ("- [x] a\n- [ ] b", 'type="checkbox" disabled="" checked=""'),
        ("a[^1]\n\n[^1]: Note", '<li id="fn:1">'),
        ("> [!warning] Mind\n> The gap", '<div class="admonition warning"><p class="admonition-title">Mind</p>'),
        (">[!tip]- Fold\n> a", '<details class="tip"><summary>Fold</summary>'),
        ("::: tip Mind\n- a\n:::\nb", "Mind</p><ul><li>a</li></ul></div><p>b</p>"),
        ("!!! example\n    - a\n\n    - b", "<ul><li>a</li><li>b</li></ul>"),
        ("a\n{.formula}", '<p class="formula">a</p>'),
        ("# T\n## a\n{: .no_toc }\nb", "</h2><p>b</p>"),
        ("# T\n- TOC\n{:toc}\n\n## A", '<a data-level="2" href="#a">A</a>'),
        ("see https://example.org/a_b_c.", '<a href="https://example.org/a_b_c">'),
        ("the Sword of <name>", "the Sword of &lt;name&gt;"),
        ("- [ ] *Rope* & hook", 'aria-label="Rope &amp; hook"'),
        ("a^[Note]", '<li id="fn:inline-1"><p>Note'),
        ("a\n    • b\n    • c", "<ul><li>b</li><li>c</li></ul>"),
        ("lose** face** or *do *so, 5 * 3 * 2", "lose<strong> face</strong> or <em>do </em>so, 5 * 3 * 2"),
        ("| a | b |\n| c | d |", 'scope="row">a</th><td>b</td>'),
        ("| a | b |\n|-||\n| c | d |", 'scope="row">c</th><td>d</td>'),
        ("| a | Only 1d6 |\n|-|-|", "<td>Only <button"),
        ("<div>\n**a** [[page]]\n</div>", '<strong>a</strong> <a href="page.html">'),
        ("---\nSpeed: 30\n---\n`=this.speed` feet", "<p>30 feet</p>"),
        ("`dice: [](page.md#^loot)`\n\na ^loot", ">loot</a>"),
    ],
)
def test_what_other_tools_read(text, markup):
    assert markup in body(text)


@pytest.mark.parametrize(
    "text",
    [
        "> [!tip|wide no-icon] Mind\n> - a",
        "```ad-tip\ntitle: Mind\nicon: star\n- a\n```",
        ":::tip[Mind]\n- a\n:::",
        "::: {.tip} Mind\n- a\n:::",
        '{% hint style="tip" title="Mind" %}\n- a\n{% endhint %}',
        '{{% notice tip "Mind" %}}\n- a\n{{% /notice %}}',
        "import {Aside} from 'x';\n\n{/* b */}\n<Grid>\n<Aside type='tip' title='Mind'>\n    - a\n</Aside>\n</Grid>",
    ],
)
def test_each_tools_boxed_note_is_a_callout(text):
    callout = '<div class="admonition tip"><p class="admonition-title">Mind</p><ul><li>a</li></ul></div>'
    assert (body(text), problems(render(text))) == (callout, [])


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("> [!read aloud]\n> a\n\n> [!Würfel]-\n> b", "Read aloudaWürfelb"),
        ("````ad-note\ntitle: A\n```ad-tip\nb\n```\n````", "ATipb"),
        ("?> a", "Tipa"),
        ('??? note "A"\n    b\n\n=== "C"\n\n    d', "AbCd"),
        ('{% tabs %}\n{% tab title="A" %}\nb\n{% endtab %}\n{% endtabs %}', "Ab"),
        ("{{monster,frame\n**AC** :: 16\n:\n}}\n\\page\n{{pageNumber,auto}}", "AC 16"),
        ('{{#include b.md}}\n\n--8<-- "b.md"\n\n{% include_relative b.md %}', "innerinnerinner"),
        ('[a]({{< ref "b.md" >}}) [c](/docs/rules/fight?id=rest) [d](brawl)', "a c d"),
        ("```\n    - name: Bite\n      desc: Ouch\n```", "Bite Ouch"),
        ("```statblock\ntrait_01: Elf\nhealth: [{name: HP, desc: 4}]\n```", "ElfHP 4"),
    ],
)
def test_nothing_of_another_tools_markup_is_left_on_screen(text, shown):
    others = {"b.md": "inner", "1-rules/2-fight.md": "---\nslug: brawl\n---\n## Rest"}
    assert (on_screen(body(text, others=others)), problems(render(text, others=others))) == (shown, [])


def test_a_query_that_needs_obsidian_is_left_out_and_reported():
    page = render("a\n\n```dataview\nlist from #spell\n```")
    assert on_screen(page.html) == "Page a"
    assert problems(page) == ["page.md:3: this dataview block works only in Obsidian, and is left out"]


def test_a_vault_keeps_its_line_ends(tmp_path):
    project = Project(write_files(tmp_path, {"docs/.obsidian/app.json": "{}"}))
    assert (body("a\nb", project=project), body("a\nb")) == ("<p>a<br>\nb</p>", "<p>a\nb</p>")


@pytest.mark.parametrize(
    "text",
    [
        "a <!-- secret --> b",
        "a %% secret %% b",
        "a <!-- `secret\n\n{{ roll(secret) }} --> b",
        "a\n\n%%\nsecret\n\n[[secret]]\n%%\n\nb",
        "<div>a <!-- secret --> b</div>",
        "a b\n\n<!-- secret, and never closed\n\nsecret",
        "a b\n\n```statblock\nname: '%% secret %%'\n```",
    ],
)
def test_notes_are_not_published(text):
    page = render(text)
    assert ("secret" in page.html, on_screen(page.html), page.problems) == (False, "Page a b", ())


def test_notes_in_code_stay_and_one_in_a_table_leaves_it_whole():
    assert on_screen(body("`<!-- a -->`\n\n```\n%% b %%\n```\n50%% or 60%%")) == "<!-- a -->%% b %% 50%% or 60%%"
    assert body("| A | B |\n|-|-|\n<!-- | 1 | 2 | -->\n| 3 | 4 |").count("<tr") == 2


@pytest.mark.parametrize(
    ("text", "title", "levels"),
    [
        ("# One\n# Two\n### Under", "One", [1, 1, 2]),
        ("### *Fire*ball <!-- x -->\n###### Actions", "Fireball", [1, 2]),
        ("## A\n## B", "", [1, 2, 2]),
        ("## Page\n## B", "", [1, 2]),
        ("```\n# Code\n```\nReal\n====", "Real", [1]),
        ("---\ntitle: Given\n---\ntext", "Given", [1]),
        ("\ufeff---\r\ntitle: A: slip\r\n---\r\n# B", "A: slip", [1]),
    ],
)
def test_a_page_has_a_title_and_no_gap_in_its_headings(text, title, levels):
    assert parse_source("page.md", text).title == title
    assert [heading.level for heading in render(text).headings] == levels


def test_front_matter_survives_a_slip_and_prose_between_rules_is_not_taken_for_it():
    assert parse_source("a.md", "---\ntitle: A: b\ndraft: true\ntags:\n- c\n---\n").meta == {
        "title": "A: b",
        "draft": True,
        "tags": ["c"],
    }
    assert parse_source("a.md", "+++\ntitle = slip\ndraft = true\n+++\n").meta == {"draft": True}
    assert "Just words" in render("---\nJust words\n\n---\n").html
    bomb = "a: &a [1, 1]\n" + "".join(f"b{n}: &b{n} [*a, *a]\n" for n in range(30)) + "c: " + "[" * 90_000
    assert len(repr(parse_source("a.md", f"---\n{bomb}\n---\n").meta)) < 100_000


def test_a_stat_block_is_a_card_with_links_and_dice():
    text = """```statblock
layout: Basic
name: Bog <Imp>
size: small
hp: 08
initiative: +3
stats: [8, 14, 10, 9, 8, 7]
actions:
  - name: Bite
    desc: "`dice: 1d6`damage, and [[Mire|mired]]"
    traits: [{name: Even hit, desc: no}]
```"""
    page = body(text, others={"Mire.md": ""})
    assert on_screen(page).startswith("Bog <Imp>smallHP08Initiative+3STR8DEX14")
    assert on_screen(page).endswith("ActionsBite 1d6 damage, and miredEven hit no")
    assert ('href="Mire.html"' in page, 'data-roll="1d6"' in page, "<code" in page) == (True, True, False)


def test_other_yaml_stays_code_and_a_slip_in_a_stat_block_is_reported():
    assert "stat-card" in body("```yaml\nname: Imp\nhp: 3\n```")
    assert "stat-card" in body("---\nstatblock: true\nname: Imp\nhp: 3\n---\n")
    assert "<code" in body("```yaml\nname: Deploy\non: push\n```")
    page = render("a\n\n```statblock\nname: [Imp\n```")
    assert "<code" in page.html
    assert problems(page)[0].startswith("page.md:3: this stat block is shown as code")


def test_embeds_show_a_page_a_section_or_a_block_with_their_own_links():
    others = {
        "deep/b.md": "# B\none [c](c.md)\n\n## Two\ntwo\n\n> three\n^block\n\n## Four\n![[page]]",
        "deep/c.md": "",
    }
    assert on_screen(body("![[b#Two]]", others=others)) == "Twotwothree"
    assert on_screen(body("- ![[b#^block]]", others=others)) == "three"
    whole = render("![[b]]", others=others)
    assert 'href="deep/c.html"' in whole.html
    assert '<a href="page.html">page</a>' in whole.html
    assert (whole.reads, len(whole.headings), whole.problems) == ({"deep/b.md"}, 1, ())


@pytest.mark.parametrize("seed", range(30))
def test_any_jumble_of_markup_renders_with_nothing_of_ours_left_in_it(seed):
    pieces = (
        "\n¦\n\n¦- ¦  ¦1. ¦> ¦[!a]¦[[¦]]¦![[page]]¦#¦# ¦^a¦`¦```¦statblock¦:::¦::: a¦<div>¦</div>¦<b>¦<a href=x>¦<¦"
        "\\¦*¦2d6¦a¦{¦}¦{: .a}¦{#b}¦%%¦<!--¦-->¦[a](¦)¦[^1]¦[^1]: ¦&¦&#2;¦\ue002¦\x02¦{% a %}¦---¦!!! a¦: ¦[TOC]¦|¦"
        "{{note¦}}¦ad-note¦^[¦•¦<table>¦`dice: ¦<![¦\n| d6 | a |\n|-|-|\n| 1-3 | b |\n| 4-6 |"
    )
    source = Random(seed)
    for _ in range(20):
        text = "".join(source.choices(pieces.split("¦"), k=25))
        assert not re.search("[\x02\x03\ue000-\ue003]|wzxhzdk|klzzwxh", render(text).html), text
