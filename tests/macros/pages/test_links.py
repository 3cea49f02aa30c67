"""Links, anchors, and what a page may load or run."""

import re
from html.parser import HTMLParser

import pytest

from tests.support.pages import body, on_screen, problems, render

BOOK = {
    "Spells/Fire Ball.md": (
        "---\naliases: [Big Boom, /old/boom/]\npermalink: /magic/fb/\n---\n# Fireball\n## Rest & Food\n## Бой"
    ),
    "Spells/README.md": "",
    "Rules/Combat.md": "# Combat\n## Výzvy\n## 2. Cover\n## Cover\n## Cover\n\nText ^note",
    "Rules/Why?.md": "",
    "Other/Combat.md": "",
}


def link(text):
    page = render(text, others=BOOK, files=["img/Map 1.png"], path="Rules/page.md")
    found = re.search(r'(?:href|src)="([^"]*)"', page.html.partition("</h1>")[2])
    return found and found[1], problems(page)


@pytest.mark.parametrize(
    ("text", "href"),
    [
        *(
            (text, "../Spells/Fire%20Ball.html")
            for text in (
                "[a](../Spells/Fire%20Ball.md)",
                "[a](<../Spells/Fire Ball.html>)",
                "[a](/spells/fire-ball/)",
                "[a](Spells/Fire-Ball)",
                "[a](/repository/Spells/Fire-Ball)",
                "[a](../../Spells/Fire-Ball/)",
                "[a](/magic/fb)",
                "[a](/old/boom)",
                "[[fire ball]]",
                "[[Big Boom|a]]",
                "[[a|Fire Ball]]",
                "[[Fireball]]",
                "| A | B |\n|-|-|\n| [[Fire Ball\\|a]] | b |",
                "| A | B |\n|-|-|\n| [[Fire Ball|a]] | b |",
                '<a href="/Spells/Fire-Ball">a</a>',
            )
        ),
        ("[[Combat]]", "Combat.html"),
        ("[[Other/Combat]]", "../Other/Combat.html"),
        ("[[Why?]]", "Why%3F.html"),
        ("[a](../Spells/)", "../Spells/README.html"),
        ("[a](Combat.md?pool=3&b=1)", "Combat.html?pool=3&amp;b=1"),
        ("[[Fire Ball#Rest & Food]]", "../Spells/Fire%20Ball.html#rest--food"),
        ("[a](/magic/fb#rest-food)", "../Spells/Fire%20Ball.html#rest--food"),
        ("[a](/magic/fb#бой)", "../Spells/Fire%20Ball.html#%D0%B1%D0%BE%D0%B9"),
        ("[a](Combat.md#vyzvy)", "Combat.html#v%C3%BDzvy"),
        ("[a](Combat.md#Cover)", "Combat.html#cover"),
        ("[a](Combat.md#cover-1)", "Combat.html#cover-1"),
        ("[[Combat#^note]]", "Combat.html#%5Enote"),
        ("![[map 1.png|200]]", "../img/Map%201.png"),
        ("[a](www.example.org)", "https://www.example.org"),
    ],
)
def test_a_link_resolves_as_its_authors_tool_resolves_it(text, href):
    assert link(text) == (href, [])


def test_anchors_are_githubs_and_those_of_the_first_release_still_work():
    page = render("# T\n## Rest & Food\n## Бой\n## Cover\n## Cover\n## Own {#mine}")
    assert [heading.id for heading in page.headings] == ["t", "rest--food", "бой", "cover", "cover-1", "mine"]
    assert all(f'id="{older}"' in page.html for older in ("rest-food", "_1", "cover_1"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[words](Combta.md)", "the link “Combta.md” leads to no page. Did you mean “combat”?"),
        ("[words](../Moved/Fire-Ball.md)", "leads to no page. Did you mean “Spells/Fire Ball.md”?"),
        ("[[Nowhere|words]]", "the link “Nowhere” leads to no page"),
        ("[words](../../Combat.md)", "leads to no page"),
        ("[words](/../../etc/passwd)", "leads to no page"),
        ("[words](#nothing)", "the link “#nothing” leads to no heading"),
        ("![words](gone.png)", "the picture “gone.png” leads to no file"),
        ('<a href="gone.pdf">words</a>', "leads to no file"),
    ],
)
def test_a_dead_link_is_text_and_is_reported_with_its_line(text, message):
    href, [problem] = link(f"---\na: 1\n---\n\n{text}")
    assert (href, on_screen(body(text))) == (None, "words")
    assert problem.startswith("Rules/page.md:5: ")
    assert message in problem


def test_a_link_to_a_missing_heading_still_leads_to_its_page():
    href, [problem] = link("[a](Combat.md#covre)")
    assert (href, problem.endswith("leads to no heading. Did you mean “cover”?")) == ("Combat.html", True)


def test_an_entry_that_links_to_itself_is_a_place_to_link_to():
    others = {"b.md": "| A | B |\n|-|-|\n| 1 | [Arcane Eye](#arcane-eye) |"}
    assert problems(render("[a](b#arcane-eye)", others=others)) == []
    assert '<a href="#eye">Eye</a>' in body("| A | B |\n|-|-|\n| 1 | [[#Eye]] |\n\n## Eye")


def test_only_linked_files_are_asked_for():
    text = '![a](a.png) <audio src="b.mp3" controls></audio> [c](c.pdf) <!-- ![d](d.png) -->'
    assert render(text, files=["a.png", "b.mp3", "c.pdf", "d.png"]).files == {"a.png", "b.mp3", "c.pdf"}


class Tags(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.found, self.open_divs = [], 0
        self.feed(markup)

    def handle_starttag(self, tag, attrs):
        self.found.append((tag, dict(attrs)))
        self.open_divs += tag == "div"

    def handle_endtag(self, tag):
        self.open_divs -= tag == "div"
        assert self.open_divs >= 0


@pytest.mark.parametrize(
    "text",
    [
        "<script>run()</script>",
        "a <script src='https://example.org/a.js'></script> b",
        '<script markdown="1">\nrun()\n</script>',
        "<img src=a.png onerror=run() srcset='https://example.org/a.png'>",
        "[a](javascript:run()) [b](&#106;avascript:run())",
        "[c](JavaScript://%0arun()) <a href='java\tscript:run()'>d</a>",
        'a\n{: onclick="run()" style="background:url(https://example.org/a)"}',
        "*a*{: title=\"<b title=' onclick=run() '>\"} *b*{: title='<b title=\" onclick=run() \">'}",
        '<p style="background:u&#114;l(//example.org/a)">a</p>',
        "![a](https://example.org/a.png) [![b](//example.org/b.png)](https://example.org)",
        '<iframe src="https://example.org"></iframe>',
        '<video poster="https://example.org/a.png"><source src="https://example.org/a.mp4"></video>',
        '<svg><image href="https://example.org/a.png"/><a href="javascript:run()">a</a></svg>',
        "<style>@import 'https://example.org/a.css';</style>\n<link rel=stylesheet href=https://example.org/a.css>",
        '<meta http-equiv="refresh" content="0;https://example.org"><base href="https://example.org">',
        '<form action="https://example.org"><input type=image src="https://example.org/a.png"></form>',
        "{{ '<script>run()</script>' | safe }}",
        "[a](b.md '{{ roll(\"d6\") }}') <b title='{{ roll(\"d6\") }}'>a</b>",
        "</div></div>\n\n<div>\n\nopen",
        "```statblock\nname: <img src=a.png onerror=run()>\n```",
    ],
)
def test_nothing_runs_loads_from_another_host_or_breaks_the_frame(text):
    tags = Tags(render(text, files=["a.png"]).html)
    assert tags.open_divs == 0
    for tag, attributes in tags.found:
        assert tag not in ("script", "style", "iframe", "link", "meta", "base", "form", "image")
        for name, value in attributes.items():
            assert not name.startswith("on")
            assert name == "title" or "script:" not in (value or "").lower()
            assert (tag, name) == ("a", "href") or "example.org" not in (value or "")


def test_what_is_on_another_host_becomes_a_link():
    assert body("![Map](https://example.org/a.png)") == '<p><a href="https://example.org/a.png">Map</a></p>'
    assert '<a href="https://example.org/v?a=1">example.org/v</a>' in body(
        '<iframe src="https://example.org/v?a=1"></iframe>'
    )
