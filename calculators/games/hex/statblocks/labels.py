"""Cuts lines into pieces at their labels, wherever on a line those stand."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from calculators import Rulebook
from calculators.games.hex.characters.names import skill_keys
from calculators.games.hex.statblocks.lines import DASH, DASHES, INTEGER, Line
from calculators.games.hex.statblocks.weapons import DAMAGE, labelled_spans

_SPELLINGS = {
    "body": "body bod bdy",
    "dexterity": "dexterity dex",
    "strength": "strength str",
    "charisma": "charisma cha chr",
    "intelligence": "intelligence int",
    "willpower": "willpower will wil wp",
    "size": "size siz",
    "move": "movement move mov",
    "perception": "perception perc per",
    "initiative": "initiative init ini",
    "defense": "defense defence def",
    "stun": "stun",
    "health": "health hp",
    "style": "style",
}
FIGURE_LABELS = {spelling: name for name, spellings in _SPELLINGS.items() for spelling in spellings.split()}
TRAITS = ("talents", "resources", "flaws")
TEXTS = ("name", "archetype", "motivation")
_SECTIONS = {"skill": "skills", "weapon": "weapons", "attack": "weapons"} | {each[:-1]: each for each in TRAITS}
_SECTIONS |= dict.fromkeys(("equipment", "gear", "possession"), "equipment")

_COLUMN = r"(?:base|levels?|lvl|rating|total|average|avg|size|attack|damage|dmg|name)"
_HEADING = (
    r"skills?|weapons?|attacks?|talents?(?: ?(?:/|&|and) ?resources?)?|resources?|flaws?"
    r"|(?:(?:primary|secondary|derived) )?(?:attributes|stats)|primary|secondary"
    r"|equipment|gear|possessions"
    r"|languages?|notes?|description|(?:character )?background|roleplaying|powers?|experience"
)
# Text copied from a PDF loses the gap between columns, as in "AnimalMotivation:".
_GLUED = re.compile(r"(?<=[^\W\d])(?=(?:archetype|motivation):|(?:style|health): ?\d)", re.I)
_FIGURE_CELL = re.compile(rf"{INTEGER}(?!\d)(?: ?\(\d{{1,3}}\+?\))?")
_ONLY_FIGURES = re.compile(rf"(?:\+?{_FIGURE_CELL.pattern}[ /]{{0,3}}){{1,20}}")
_STRANDED_FIGURE = re.compile(rf"(?:[:=] ?)?{INTEGER}")
_FILLER = " ,;.:/•·()[]" + DASHES


class Piece(NamedTuple):
    """`kind` is "figure", "part", "text", "section" or "loose". A figure's `text` runs from its label's end.

    `aside` is the brackets after a figure, and `part` the "active" or "passive" before its label.
    """

    line: Line
    kind: str
    label: str
    text: str
    starts_line: bool = False
    aside: str = ""
    part: str = ""


class _Vocabulary:
    """The patterns that hold names, which house rules may add to."""

    def __init__(self, spellings: tuple[tuple[str, str], ...], skills: tuple[str, ...]) -> None:
        self.figures = dict(spellings)
        figure, skill = (
            "|".join(map(re.escape, sorted(names, key=len, reverse=True))) for names in (self.figures, skills)
        )
        self.label = re.compile(
            rf"(?<![^\W\d])(?:(?P<part>(?:active|passive) )?(?P<figure>{figure})(?: points)?"
            rf"(?: ?\((?:{figure}|active ?/ ?passive|passive ?/ ?active)\))?"
            r"(?P<leader>[ .]{0,40}[:=]? {0,2})"
            rf"(?P<value>(?:{DASH} {{0,2}}){{0,2}}\+?\d{{1,9}})"
            r"(?P<more>(?: ?[/+] ?\d{1,9}|\.\d{1,9}|\d{1,40})*)"
            r"(?P<aside> ?\([^():]{0,30}\)| ?\[[^\[\]:]{0,30}\])?"
            rf"|(?P<heading>{_HEADING})(?P<columns>(?:[ (/]{{0,3}}{_COLUMN}\)?){{2,7}})?"
            r"(?![^\W\d])(?P<colon>[ .]{0,40}:)?"
            rf"|(?P<text>name|archetype|motivation)(?![^\W\d])(?P<text_colon>[ .]{{0,40}}[:=]| {DASH} )?"
            rf"|(?P<blank>{figure})[ .]{{0,40}}:)",
            re.I,
        )
        self.spelling = re.compile(rf"(?:{figure})\b", re.I)
        self.only_labels = re.compile(rf"(?:(?:{figure})\b[ .:/]{{0,40}}){{1,20}}", re.I)
        self.stranded_label = re.compile(rf"[\d)][ ,;]{{1,3}}((?:{figure}) ?[:=]?)$", re.I)
        self.figure_first = re.compile(rf"(\+?{INTEGER}) {{1,2}}({figure})\b[ ,;.]*", re.I)
        self.ends_in_label = re.compile(rf"\b(?:{figure}):?$", re.I)
        self.rated_skill = re.compile(rf"(?<!\w)(?:{skill})(?:: ?[^\d,;:]{{1,60}})?(?=[ .:({{]{{0,60}}{DASH}?\d)", re.I)


_vocabulary = lru_cache(maxsize=4)(_Vocabulary)


def _spellings(rules: Rulebook) -> dict[str, str]:
    """An attribute's name may displace another attribute's usual label, but not that of Health or Size."""
    rows = rules.attributes.values()
    fixed = {spelling: key for spelling, key in FIGURE_LABELS.items() if key not in rules.attributes}
    found = {row.short.lower(): row.key for row in rows} | FIGURE_LABELS | {row.name.lower(): row.key for row in rows}
    return {spelling: key for spelling, key in (found | fixed).items() if spelling[:1].isalpha()}


def pieces(rules: Rulebook, lines: list[Line]) -> list[Piece]:
    words = _vocabulary(tuple(_spellings(rules).items()), tuple(skill_keys(rules)))
    cutter = _Cutter(words)
    tidied = _with_figures_beside_labels(words, _unwrapped(words, _with_labels_first(words, lines)))
    return [piece for line in tidied for piece in cutter.cut(line)]


def _with_labels_first(words: _Vocabulary, lines: list[Line]) -> list[Line]:
    """In "3 Body 2 Dex", Body is 3, unless the 3 belongs to a label that ends the line above."""
    turned: list[Line] = []
    for line in lines:
        is_wrapped = turned and words.ends_in_label.search(turned[-1].text[-40:])
        rest, pairs = words.figure_first.subn("", line.text)
        is_backwards = pairs > 1 and not rest and not is_wrapped
        turned.append(line._replace(text=words.figure_first.sub(r"\2: \1 ", line.text)) if is_backwards else line)
    return turned


def _unwrapped(words: _Vocabulary, lines: list[Line]) -> list[Line]:
    """A line may break between a label and its figure. The label then moves down to it."""
    lines = lines.copy()
    for at in range(len(lines) - 1):
        above, below = lines[at].text, lines[at + 1].text
        if _STRANDED_FIGURE.match(below) and (label := words.stranded_label.search(above, max(len(above) - 40, 0))):
            lines[at] = lines[at]._replace(text=above[: label.start(1)])
            lines[at + 1] = lines[at + 1]._replace(text=f"{label[1]} {below}")
    return lines


def _with_figures_beside_labels(words: _Vocabulary, lines: list[Line]) -> Iterator[Line]:
    """A table may have its labels in one row, or one run of lines, and its figures in the next."""
    at = 0
    while at < len(lines):
        labels: list[str] = []
        figures: list[tuple[Line, str]] = []
        end = at
        while end < len(lines) and words.only_labels.fullmatch(lines[end].text):
            labels += words.spelling.findall(lines[end].text)
            end += 1
        while len(figures) < len(labels) and end < len(lines) and _ONLY_FIGURES.fullmatch(lines[end].text):
            figures += [(lines[end], each) for each in _FIGURE_CELL.findall(lines[end].text)]
            end += 1
        if labels and len(labels) == len(figures):
            for label, (line, figure) in zip(labels, figures, strict=True):
                yield line._replace(text=f"{label}: {figure}")
        else:
            end = max(end, at + 1)
            yield from lines[at:end]
        at = end


class _Cutter:
    def __init__(self, words: _Vocabulary) -> None:
        self.words = words
        self.section = ""

    def cut(self, line: Line) -> Iterator[Piece]:
        text = _GLUED.sub(" ", line.text) if re.search("archetype|motivation", line.text, re.I) else line.text
        matches = list(self.words.label.finditer(text))
        figures_left = sum(bool(found["figure"]) for found in matches)
        kind, label, start, depth, scanned, gap_is_empty = "loose", "", 0, 0, 0, True
        is_list_of_figures = False
        owned = self._owned(text, matches) if matches else {}
        for found in matches:
            skipped = text[scanned : found.start()]
            depth += skipped.count("(") - skipped.count(")")
            gap_is_empty = gap_is_empty and not skipped.strip(_FILLER)
            scanned = found.start()
            follows = gap_is_empty and (kind != "text" or bool(found["figure"]))
            # A remark on one figure, as in "Move 5 ft Stun 3", does not end the list.
            is_next_item = is_list_of_figures and depth <= 0 and found["figure"]
            is_label = is_next_item or _is_label(self.words, found, follows, depth > 0, figures_left)
            figures_left -= bool(found["figure"])
            if not is_label or found.start() in owned.get(self.section, owned[""]):
                continue
            is_list_of_figures = bool(found["figure"])
            if kind == "text" or text[start : found.start()].strip(_FILLER):
                yield Piece(line, kind, label, text[start : found.start()].strip(" ,;"), start == 0)
            kind, label, start, scanned, gap_is_empty = "loose", "", found.end(), found.end(), True
            self.section = ""
            if found["text"]:
                kind, label = "text", found["text"].lower()
            elif found["heading"]:
                heading = re.split(r"\W", found["heading"].lower())[0]
                self.section = _SECTIONS.get(heading.removesuffix("s"), "")
                is_figures = heading in ("primary", "secondary", "derived", "attributes", "stats")
                yield Piece(line, "section", self.section or ("" if is_figures else "other"), found["columns"] or "")
            elif name := self.words.figures.get((found["figure"] or found["blank"]).lower()):
                printed = text[found.start("leader") : found.end("more")] if found["figure"] else ""
                if part := (found["part"] or "").strip().lower():
                    yield Piece(line, "part", name, printed + (found["aside"] or ""), part=part)
                else:
                    yield Piece(line, "figure", name, printed, aside=found["aside"] or "")
        if kind == "text" or text[start:].strip(_FILLER):
            yield Piece(line, kind, label, text[start:].strip().lstrip(",; "), start == 0)

    def _owned(self, text: str, matches: list[re.Match[str]]) -> dict[str, set[int]]:
        """By section, the places where a label belongs to a row: a weapon's "Attack:", a skill called Perception."""

        def places(spans: Iterable[tuple[int, int]]) -> set[int]:
            return {at for span in spans for at in range(*span)}

        weapons = places(labelled_spans(text, least=2))
        skills = places(each.span() for each in self.words.rated_skill.finditer(text))
        is_of_skills = not DAMAGE.search(text) and all(each.start() in skills for each in matches if each["figure"])
        return {
            "": weapons,
            "weapons": weapons | places(labelled_spans(text, least=1)),
            "skills": weapons | skills if is_of_skills else weapons,
        }


def _is_label(
    words: _Vocabulary, found: re.Match[str], follows_label: bool, in_brackets: bool, figures_left: int
) -> bool:
    """The same words turn up in prose, as in "Giant (Size +1)", and there they are no labels."""
    if found["figure"]:
        is_signed = found["value"].startswith("+")
        is_bonus = is_signed and FIGURE_LABELS.get(found["figure"].lower()) != "size"
        starts_a_run = figures_left >= 3 and not is_signed
        return follows_label or starts_a_run or (":" in found["leader"] and not in_brackets and not is_bonus)
    if found["blank"]:
        return follows_label
    if found["colon"] or found["text_colon"] or found["columns"]:
        return follows_label or not in_brackets
    if not follows_label:
        return False
    if found["text"]:
        return found["text"].lower() != "name"
    after = found.string[found.end() : found.end() + 80]
    if not after.strip(_FILLER) or words.label.match(after.strip(_FILLER)):
        return True
    heading = found["heading"].lower()
    return heading in TRAITS or (heading in ("skills", "weapons", "attacks") and any(map(str.isdigit, after)))
