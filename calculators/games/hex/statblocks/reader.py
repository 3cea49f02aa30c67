"""From pasted text to stat blocks, with a notice for whatever was missing, ambiguous or left unread."""

import re
from collections.abc import Iterator, Sequence

from calculators import InputError, Rulebook, listed, number
from calculators.games.hex.characters.names import figure_title, skill_keys
from calculators.games.hex.mechanics.attributes import SECONDARY
from calculators.games.hex.mechanics.pools import average, average_text
from calculators.games.hex.statblocks.formulas import derived
from calculators.games.hex.statblocks.labels import TEXTS, TRAITS, Piece, pieces
from calculators.games.hex.statblocks.lines import DASH, DASHES, Source, is_quoted, split_list
from calculators.games.hex.statblocks.model import LONGEST_TEXT, Notice, Reading, StatBlock
from calculators.games.hex.statblocks.rows import Notices, Row, column_names, unwrapped
from calculators.games.hex.statblocks.skills import SkillReader
from calculators.games.hex.statblocks.weapons import DAMAGE, WeaponReader

_FIGURE = re.compile(rf"(?P<leader>[ .]*[:=]? *)(?P<dashes>(?:{DASH} *)*)\+?(?P<digits>\d+)(?P<more>.*)")
_COLUMN_HEADING = re.compile(r"(?:[ (/]{0,3}(?:base|levels?|rating|average|size|attack|name)\)?){1,7}", re.I)
_ENDS_IN_WORDS = re.compile(r"[^\W\d]{3}[.!]?$")
# The grade that books print under a creature's name.
_GRADE = re.compile(r"(?:ally|follower|patron|mentor) \d|(?:non-)?player character", re.I)
_SUBTITLE = re.compile(r"\([^()]*\)|\[[^\[\]]*\]")
_REPEATS_IN_NEW_BLOCK = 3
_SENTENCE = re.compile(r"(?:\S+ +){4}.*[^\W\d]{3}[.!?]")


def read_block(rules: Rulebook, text: str) -> Reading:
    """The first block in the text. Text over LONGEST_TEXT raises InputError; any other gets a reading."""
    source = _source(text)
    first, *others = _blocks(pieces(rules, source.lines))
    block, notices = _BlockReader(rules, source).read(first)
    if others:
        notices += (Notice(others[0][0].line.number, "Another stat block starts here. Only the first was read."),)
    return Reading(block, notices)


def read_blocks(rules: Rulebook, text: str) -> list[Reading]:
    source = _source(text)
    return [_BlockReader(rules, source).read(each) for each in _blocks(pieces(rules, source.lines))]


def _source(text: str) -> Source:
    if len(text) > LONGEST_TEXT:
        raise InputError("text", f"must be text of at most {LONGEST_TEXT:,} characters")
    return Source(text)


def _blocks(found: list[Piece]) -> Iterator[list[Piece]]:
    """A new block starts, at its name, where several labels come round again."""
    figures = [at for at, piece in enumerate(found) if piece.kind == "figure"]
    start = 0
    seen: set[str] = set()
    for place, at in enumerate(figures):
        coming = {found[each].label for each in figures[place : place + 2 * _REPEATS_IN_NEW_BLOCK]}
        if found[at].label in seen and len(coming & seen) >= _REPEATS_IN_NEW_BLOCK:
            end = _top_of_block(found, at)
            yield found[start:end]
            start, seen = end, {piece.label for piece in found[end:at] if piece.kind == "figure"}
        seen.add(found[at].label)
    yield found[start:]


def _top_of_block(found: list[Piece], repeated: int) -> int:
    top, figures_passed = repeated, 0
    for at in reversed(range(repeated)):
        piece = found[at]
        if piece.kind == "figure" and figures_passed < _REPEATS_IN_NEW_BLOCK - 1:
            # One that the block above lacks, such as Style. It is this block's if a name stands over it.
            figures_passed += 1
        elif piece.label == "name":
            return at
        elif _is_preamble(piece) or _is_description(piece, found[at - 1]) or _is_subtitle(found, at):
            top = top if figures_passed and piece.kind != "text" else at
        else:
            return at if _may_be_name(piece) else top
    return top


def _may_be_name(piece: Piece) -> bool:
    return piece.kind == "loose" and piece.starts_line and not DAMAGE.search(piece.text)


def _is_description(piece: Piece, above: Piece) -> bool:
    """A sentence between a name and its figures."""
    is_under_name = _may_be_name(above) and not re.search(r"\d", above.text)
    return is_under_name and piece.kind == "loose" and bool(_SENTENCE.fullmatch(piece.text))


def _is_subtitle(found: list[Piece], at: int) -> bool:
    """A line under the name: one in brackets, or the second of two that follow an empty line."""
    piece = found[at]
    if at < 2 or not _may_be_name(piece):
        return False
    before, above = found[at - 2 : at]
    is_second = before.line.number + 1 < above.line.number == piece.line.number - 1 and before.kind != "section"
    is_under_name = is_second and _may_be_name(above) and not re.search(r"\d", above.text)
    return is_under_name or bool(_SUBTITLE.fullmatch(piece.text))


def _is_preamble(piece: Piece) -> bool:
    return piece.kind == "text" or (piece.kind, piece.label) == ("section", "") or bool(_GRADE.fullmatch(piece.text))


class _BlockReader:
    def __init__(self, rules: Rulebook, source: Source) -> None:
        self.rules, self.source, self.notices = rules, source, Notices(source)
        self.figures: dict[str, int] = {}
        self.texts: dict[str, str] = {}
        self.rows: dict[str, list[Row]] = {section: [] for section in ("skills", "weapons", "equipment", *TRAITS)}
        self.section = ""
        self.columns: tuple[str, ...] = ()

    def read(self, found: Sequence[Piece]) -> Reading:
        # No primary attribute is negative, so "Body - 3" shows that this block sets its figures off with dashes.
        dashed = any(
            piece.kind == "figure" and piece.label in self.rules.attributes and piece.text.lstrip()[:1] in tuple(DASHES)
            for piece in found
        )
        may_be_name = not any(piece.label == "name" for piece in found)
        for piece in found:
            if piece.kind == "figure":
                self._figure(piece, dashed)
            elif piece.kind == "part":
                continue
            elif piece.kind == "text":
                self._text(piece)
            elif piece.kind == "section":
                self.section, self.columns = piece.label, column_names(piece.text)
            elif not self.section and _GRADE.fullmatch(piece.text):
                self.texts["grade"] = piece.text.capitalize()
                continue
            elif may_be_name:
                self.texts["name"] = self.source.words(piece.text.rstrip(" :(" + DASHES))
            else:
                self._loose(piece)
            may_be_name = False
        for piece in found:
            if piece.kind == "part":
                self._part(piece)
            elif piece.aside:
                self._aside(piece)
        style = self.figures.pop("style", None)
        name, archetype, motivation = (self.texts.get(label, "") for label in TEXTS)
        talents, resources, flaws = (tuple(self._traits(self.rows[section])) for section in TRAITS)
        block = StatBlock(
            name,
            self.figures,
            SkillReader(self.rules, self.figures, self.notices).read(self.rows["skills"]),
            WeaponReader(self.rules, self.figures, self.notices).read(self.rows["weapons"]),
            archetype,
            motivation,
            style,
            talents,
            resources,
            flaws,
            tuple(self._equipment(self.rows["equipment"])),
            self.texts.get("grade", ""),
        )
        self._note_missing(block)
        return Reading(block, tuple(sorted(self.notices.found, key=lambda notice: notice.line)))

    def _text(self, piece: Piece) -> None:
        words = self.source.words(piece.text)
        if self.texts.setdefault(piece.label, words) != words:
            self.notices.unread(piece.line.number, piece.text, f"the {piece.label} was given already")

    def _figure(self, piece: Piece, dashed: bool) -> None:
        line, label = piece.line.number, figure_title(self.rules, piece.label)
        if self.section == "other":
            self.section = ""
        found = _FIGURE.fullmatch(piece.text)
        if not found:
            self.notices.add(line, f"{label} has no figure.")
            return
        has_colon = bool(found["leader"].strip(" ."))
        is_negative = len(found["dashes"].replace(" ", "")) > (dashed and not has_colon)
        value = int(found["digits"]) * (-1 if is_negative else 1)
        if not self.notices.in_range(line, label + piece.text, [value]):
            return
        if found["more"].startswith(".") or (value < 0 and piece.label in (*self.rules.attributes, "stun", "style")):
            self.notices.unread(line, label + piece.text, f"{label} is a whole number, and not below 0")
            return
        if found["more"] or (is_negative and not has_colon and not dashed and found["dashes"].endswith(" ")):
            self.notices.add(line, f"{self.source.excerpt(label + piece.text)} was read as {number(value)}.")
        self.notices.repeated(line, label, self.figures.setdefault(piece.label, value), value)

    def _part(self, piece: Piece) -> None:
        """Active and Passive Defense are always worked out, so a printed one matters only if it differs."""
        expected = self._halves().get(f"{piece.part}_{piece.label}")
        if expected is None or re.findall(r"\d+", piece.text) != [str(expected)]:
            printed = f"{piece.part.title()} {figure_title(self.rules, piece.label)}{piece.text}"
            self.notices.unread(piece.line.number, printed, "" if expected is None else f"the formula gives {expected}")

    def _halves(self) -> dict[str, int]:
        return derived(self.rules, StatBlock(attributes=self.figures), names=("active_defense", "passive_defense"))

    def _aside(self, piece: Piece) -> None:
        """Brackets need no notice if they hold what follows from the figure anyway."""
        value, inside = self.figures.get(piece.label), piece.aside.replace(" ", "")[1:-1]
        if value is None or not inside:
            return
        implied = {str(average(self.rules, value)[0]), average_text(self.rules, value)}
        if piece.label == "move":
            implied.add(str(value * self.rules.run_multiple))
        if piece.label == "defense" and len(halves := list(map(str, self._halves().values()))) == 2:
            implied |= {"/".join(halves), "/".join(reversed(halves))}
        if inside not in implied:
            printed = self.source.excerpt(figure_title(self.rules, piece.label) + piece.text + piece.aside)
            self.notices.add(piece.line.number, f"{printed} was read as {number(value)}, without its brackets.")

    def _loose(self, piece: Piece) -> None:
        line, text = piece.line, piece.text
        if self.section in ("skills", "weapons") and _COLUMN_HEADING.fullmatch(text):
            self.columns += column_names(text)
            return
        is_list = self.section in (*TRAITS, "equipment")
        is_footnote = line.starred and piece.starts_line and not is_list and _ENDS_IN_WORDS.search(text)
        if is_footnote:
            return
        section = self.section
        if section in ("", "skills") and DAMAGE.search(text):
            section = "weapons"
        elif not section and re.search(r"\d", text) and text.lower().startswith(tuple(skill_keys(self.rules))):
            section = self.section = "skills"
        if section in self.rows:
            columns = self.columns if section == self.section else ()
            self.rows[section].append(Row(line.number, line.indent if piece.starts_line else None, text, columns))
        else:
            self.notices.unread(line.number, text)

    def _traits(self, rows: Sequence[Row]) -> Iterator[str]:
        """One a line under a heading, or apart by commas beside it."""
        for row in unwrapped(rows, lambda above, _: above.text.endswith(",")):
            for item in split_list(row.text) if row.indent is None else [row.text]:
                if is_quoted(item) or item.lower().strip(" .") not in ("none", "n/a"):
                    yield self.source.words(item)

    def _equipment(self, rows: Sequence[Row]) -> Iterator[str]:
        for row in unwrapped(rows, lambda above, _: above.text.endswith(",")):
            items = split_list(row.text)
            if len(items) == 1 and _SENTENCE.fullmatch(row.text):
                self.notices.unread(row.line, row.text)
                continue
            for item in items:
                if is_quoted(item) or item.lower().strip(" .") not in ("", "none", "n/a"):
                    yield self.source.words(item.removeprefix("and ").removesuffix("."))

    def _note_missing(self, block: StatBlock) -> None:
        if not block.name:
            self.notices.add(0, "There is no name. Put it on the first line.")
        worked_out = derived(self.rules, block)
        missing = [name for name in (*self.rules.attributes, *SECONDARY) if name not in block.attributes]
        if unknown := [figure_title(self.rules, name) for name in missing if name not in worked_out]:
            self.notices.add(0, f"Missing: {listed(unknown)}.")
        if "size" not in block.attributes:
            self.notices.add(0, "Size is not given, so it counts as 0.")
        if filled := [
            f"{figure_title(self.rules, name)} {number(worked_out[name])}" for name in missing if name in worked_out
        ]:
            self.notices.add(0, f"Not given, so worked out from the formulas: {listed(filled)}.")
