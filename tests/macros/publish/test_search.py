import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from calculators.core.errors import TablesideError
from calculators.core.loading import FolderGame, built_in_games
from macros.publish.search.pages import read_page
from macros.publish.search.terms import definitions, mark_terms
from macros.publish.search.words import Words, read_words
from tests.support.searching import payload
from tests.support.sites import write_files

TERMS = {"Grit": "duel/harm.html#grit", "True Grit": "duel/harm.html#true", "wild die": "duel/dice.html"}


def built(body):
    return read_page("duel/harm.html", f'<h1 id="top">Harm</h1>{body}', "")


def marks(markup):
    return re.findall(r'data-term="[^"]*">([^<]*)', markup)


@pytest.mark.parametrize(
    ("body", "marked"),
    [
        ("<p>Grit, and Grit</p><p>Grit</p>", ["Grit"]),
        ('<p>Grit</p><h2 id="a">Grit lost</h2><p>Grits</p>', ["Grit", "Grits"]),
        ("<p>True Grit</p>", ["True Grit"]),
        ("<p>grit, Gritty, no-Grit. Wild die</p>", ["Wild die"]),
        ('<h2 id="grit">Nerve</h2><p>Grit</p>', []),
        ('<p title="Grit"><code>Grit</code><a href="x.html"><b>Grit</b></a><!-- <p>Grit --></p>', []),
        ("<form><p>Grit</p></form><table><td>Grit</td></table><script>Grit</script>", []),
        ('<div data-screens="duel"><div></div><p>Grit</p></div><p>wild die</p>', ["wild die"]),
        ('<p><a href="#grit">Grit</a> and <a href="dice.html">see dice</a>: wild die, Grit</p>', ["Grit"]),
        ('<p><a class="term" href="other.html">Grit</a></p>', []),
        ('<p><a href="other.html">Grit</a></p>', []),
    ],
)
def test_terms_are_marked_sparingly_and_only_once(body, marked):
    content = mark_terms(built(body), body, TERMS)
    assert marks(content) == marked
    assert built(content).sections == built(body).sections


def test_a_section_knows_the_heading_above_it_and_leaves_out_tools():
    tools = "<div data-search-exclude><div>Filter</div></div>"
    page = built(f'<h2 id="a">Wounds</h2><h3 id="b">Scars</h3>{tools}<p>Take <button class="dice-roll">d6</button></p>')
    assert page.sections["b"][1:3] == ("Scars", "Wounds")
    assert page.sections["b"].text == "Take d6."


def test_a_definition_is_the_formula_and_the_opening():
    example = '<div class="admonition example"><p>Ada</p></div>'
    page = built(f'<h2 id="grit">Grit</h2>{example}<p>Your <b>nerve</b>.</p><p class="formula">a &lt; b</p>')
    found = definitions({page.address: page}, {"duel": Words({"Grit": TERMS["Grit"]}, {}, {})})[TERMS["Grit"]]
    assert found == {"title": "Grit", "formula": "a < b", "paragraphs": ["Your nerve."], "table": []}


def own_words(tmp_path, text, own_games="games"):
    page = built('<h2 id="grit">Grit</h2>')
    write_files(tmp_path / "games/duel", {"rules.toml": "", "words.toml": text})
    game = FolderGame("duel", "games.duel", str(tmp_path / "games/duel"))
    return read_words(SimpleNamespace(own_games=tmp_path / own_games), game, {page.address: page})


def test_words_as_people_write_them(tmp_path):
    words = own_words(tmp_path, '\ufeff[terms]\r\nGrit = "harm.md#grit"\r\n[synonyms]\r\ngrit = "hp"')
    assert words == Words({"Grit": "duel/harm.html#grit"}, {"grit": ["hp"]}, {})


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[terms", "Expected ']'"),
        ("[synonym]", "[terms], [synonyms] or"),
        ('Grit = "harm"', "[terms], [synonyms] or"),
        ('[terms]\n"" = "harm"', "empty name"),
        ("[terms]\nGrit = 3", "“Grit” under [terms] must be a page"),
        ('[terms]\nGrit = "harm#girt"', "Did you mean “harm#grit”?"),
        ("[questions]\nrol = 1", "must be a table of inputs"),
        ('[questions.rol]\npool = "# dice"', "is no calculator of this game"),
        ("[synonyms]\nGrit = [3]", "must be a list of words"),
        ('[synonyms]\nhp = ["Grit"]', "“hp” under [synonyms] is on none"),
    ],
)
def test_a_mistake_names_the_file(tmp_path, text, problem):
    with pytest.raises(TablesideError, match=rf"words\.toml: .*{re.escape(problem)}"):
        own_words(tmp_path, text)


def test_a_built_in_term_goes_with_its_section(tmp_path):
    assert own_words(tmp_path, '[terms]\nLuck = "harm#luck"', own_games="elsewhere").terms == {}


@pytest.mark.parametrize("game", built_in_games(), ids=lambda game: game.name)
def test_built_in_words_pass_an_authors_checks(site, game):
    files = {file.relative_to(site).as_posix(): file for file in (site / game.name).rglob("*.html")}
    pages = {address: read_page(address, file.read_text(encoding="utf-8"), "") for address, file in files.items()}
    words = read_words(SimpleNamespace(own_games=Path(game.folder).parent), game, pages)
    assert words.synonyms
    defined = payload(site, "definitions")
    assert all(any(list(defined[address].values())[1:]) for address in words.terms.values())


def test_calculators_are_indexed_without_their_answers(site):
    page = next(each for each in payload(site, "index")["pages"] if each["path"] == "hex/calculators/roll.html")
    assert page["kind"] == "calculator"
    assert "Dice pool" in json.dumps(page)
    assert "%" not in json.dumps(page)


def test_the_stock_engine_is_not_shipped(site):
    assert not [*site.glob("search"), *site.glob("assets/javascripts/*/*")]
