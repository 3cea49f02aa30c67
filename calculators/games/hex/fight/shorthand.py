"""A fighter in a few words, as in "Thug x3: attack 6, defense 5, stun 3, health 5" or "Ida 10/6/3/5/6"."""

import re
from collections.abc import Iterator

from calculators import InputError
from calculators.documents.copies import TIMES_AT_THE_END
from calculators.games.hex.statblocks import StatBlock, Weapon
from calculators.games.hex.statblocks.labels import FIGURE_LABELS
from calculators.games.hex.statblocks.lines import DASH, DASHES, INTEGER, Line, Source, integer
from calculators.games.hex.statblocks.model import LARGEST_FIGURE

EXAMPLE = "Thug x3: attack 6, defense 5, stun 3, health 5, initiative 3"
NEEDED = ("defense", "stun", "health")

_LABELS = FIGURE_LABELS | dict.fromkeys(("attack", "atk", "att"), "attack") | {"weapon": "weapon", "shots": "shots"}
_KIND = r"(?: ?(?P<kind>non-?lethal|lethal|NL|L|N)\b)?"
# A figure before a colon is part of a name, as in "Will 2: attack 6".
_LABELLED = re.compile(
    rf"\b(?P<label>{'|'.join(_LABELS)}) {{0,2}}[:=]? {{0,2}}\+?(?P<value>{INTEGER})(?!\d*:){_KIND}", re.I | re.A
)
_IN_ORDER = ("attack", "defense", "stun", "health", "initiative")
_SLASHED = re.compile(rf"(?:(?<!\S){DASH}|(?<![\d/]))\d{{1,3}}{_KIND}(?: ?/ ?{INTEGER}){{4}}$", re.I)
_MORE_FIGURES = re.compile(r"\d\.$|/ ?$|\d ?/ ?\d+ ?/")
_EDGES = " :,;.()/" + DASHES


def short_fighters(source: Source, field: str) -> Iterator[tuple[list[Line], StatBlock]]:
    """Each with the lines that it took. The other lines may be stat blocks."""
    has_blocks = any(re.search(r"\bbody?\b", line.text, re.I) for line in source.lines)
    for lines in _unwrapped(source.lines, has_blocks):
        text = " ".join(line.text for line in lines)
        if block := _read(source, lines[0]._replace(text=text), has_blocks, field):
            yield lines, block


def _unwrapped(lines: list[Line], has_blocks: bool) -> list[list[Line]]:
    """A line of figures with no name goes on from the one above, unless it repeats a label."""
    groups: list[list[Line]] = []
    seen: set[str] = set()
    for line in lines:
        labels = {_LABELS[each["label"].lower()] for each in _LABELLED.finditer(line.text)}
        is_nameless = not _LABELLED.sub("", line.text).strip(_EDGES)
        if not groups or not is_nameless or labels & seen or (has_blocks and "attack" not in seen):
            groups.append([])
            seen = set(_IN_ORDER if _SLASHED.search(line.text) else ())
        groups[-1].append(line)
        seen |= labels
    return groups


def _read(source: Source, line: Line, has_blocks: bool, field: str) -> StatBlock | None:
    def refusal(problem: str) -> InputError:
        return InputError(field, f"line {line.number} {problem}")

    text, times = line.text.rstrip(" .,;"), ""
    if last := TIMES_AT_THE_END.search(text):
        text, times = text[: last.start()].rstrip(" ,;"), last[0]
    found = list(_LABELLED.finditer(text))
    figures = {_LABELS[each["label"].lower()]: integer(each["value"]) for each in found}
    if "attack" in figures and figures.keys() & NEEDED:
        name = text[: found[0].start()].strip(" :,;(" + DASHES)
        if has_blocks and not name:
            return None
        if unread := _LABELLED.sub("", text[found[0].start() :]).strip(_EDGES):
            raise refusal(f"has {source.excerpt(unread)}, which is no label and figure")
        if len(figures) < len(found):
            raise refusal("gives a figure twice. Put each fighter on a line of their own")
        found = [each for each in found if _LABELS[each["label"].lower()] in ("attack", "weapon")]
    elif slashed := _SLASHED.search(text):
        if _MORE_FIGURES.search(text[: slashed.start()]):
            raise refusal(f"has too many figures. Give each fighter a line, with whole numbers: {'/'.join(_IN_ORDER)}")
        name, found = text[: slashed.start()].strip(" :,;" + DASHES), [slashed]
        figures = dict(zip(_IN_ORDER, map(integer, re.findall(INTEGER, slashed[0])), strict=True))
    else:
        return None
    for label, value in figures.items():
        lowest = -LARGEST_FIGURE if label in ("attack", "weapon", "defense", "health", "size") else 0
        if not lowest <= value <= LARGEST_FIGURE:
            raise InputError(field, f"line {line.number}: {label} must be from {lowest} to {LARGEST_FIGURE}")
    lethal = not any((each["kind"] or "L")[0] in "Nn" for each in found)
    weapon = Weapon("Attack", figures.pop("attack"), figures.pop("weapon", None), lethal)
    style = figures.pop("style", None)
    return StatBlock((source.words(name) or "Fighter") + times, figures, weapons=(weapon,), style=style)
