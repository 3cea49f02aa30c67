"""Skills and specializations, from a table or a list."""

import re
from collections.abc import Mapping, Sequence

from calculators import Rulebook, listed, number
from calculators.games.hex.characters.names import skill_keys, skill_title
from calculators.games.hex.mechanics.pools import average
from calculators.games.hex.statblocks.formulas import printed_rating, skill_attribute
from calculators.games.hex.statblocks.labels import FIGURE_LABELS
from calculators.games.hex.statblocks.lines import DASH, DASHES, INTEGER, integer, is_quoted, split_list
from calculators.games.hex.statblocks.model import Skill
from calculators.games.hex.statblocks.rows import (
    Notices,
    Row,
    after_average,
    is_figure,
    narrowed,
    unwrapped,
    without_average,
)

_BRACKETED_FIGURES = rf"[(\[{{][\d /+{DASHES}]{{1,20}}(?:\(\d{{1,3}}\+?\))?[)\]}}]"
_ENTRY = re.compile(
    rf"(?P<name>(?:[^\d(){{}}\[\]]|\([^\d()]{{1,60}}\)){{1,80}}?)"
    rf"(?P<figures>(?:{INTEGER}\+?|{_BRACKETED_FIGURES})(?:[ /+=]|{DASH}|\d\+?|{_BRACKETED_FIGURES}){{0,40}})"
    r"(?:[(\[](?P<inner>(?:[^()\[\]]|\(\d{1,3}\+?\)){1,200})[)\]])?"
)
_DIVIDER = re.compile(rf" ?[:(/] ?| {DASH} ")
_SPECIALIZATION = re.compile(r"spec(?:iali[sz](?:ation|ed)|iali?ty)?s?\b[ .:]*(?:in )?", re.I)
_BONUS = re.compile(r"[(\[{] ?\+")
_EDGES = " .:=)" + DASHES
_LONGEST_NAME = 5


class SkillReader:
    def __init__(self, rules: Rulebook, attributes: Mapping[str, int], notices: Notices) -> None:
        self.rules, self.attributes, self.notices = rules, attributes, notices
        self.known = skill_keys(rules)
        self.skills: dict[str, Skill] = {}
        self.unexplained: dict[str, Row] = {}
        """The skills with a single figure, and no average or heading to show that it is the rating."""
        self.last = ""
        self.last_row = Row(0, None, "", ())

    def read(self, rows: Sequence[Row]) -> tuple[Skill, ...]:
        for row in unwrapped(rows, self._wraps):
            for item in split_list(row.text):
                at = 0
                while entry := _ENTRY.match(item, at):
                    self._entry(row, entry)
                    at, row = entry.end(), row._replace(indent=None)
                if (rest := item[at:].strip(_EDGES)) and rest.lower() != "none":
                    self.notices.unread(row.line, rest, "a skill needs a name and a rating")
        self._reread_levels()
        return tuple(self.skills.values())

    def _reread_levels(self) -> None:
        """Some blocks list levels in place of ratings. A figure too low for one level gives that away."""
        bases = {name: self.attributes.get(skill_attribute(self.rules, name)) for name in self.unexplained}
        figures = [
            (self.skills[name], base) for name, base in bases.items() if base is not None and name in self.skills
        ]
        too_low = [skill for skill, base in figures if 0 < skill.rating < self._rating(skill.name, base, 1)]
        is_headed = any(row.columns == ("levels",) for row in self.unexplained.values())
        may_be_levels = all(0 <= skill.rating <= self.rules.max_starting_levels for skill, _ in figures)
        if not is_headed and not (too_low and may_be_levels):
            for skill in too_low:
                text = (
                    f"{skill_title(self.rules, skill.name)} {skill.rating} was read as a rating, though it is too low"
                )
                self.notices.add(self.unexplained[skill.name].line, f"{text} for one level.")
            return
        read = []
        for skill, base in figures:
            rating = self._rating(skill.name, base, skill.rating)
            narrower = tuple((name, figure + rating - skill.rating) for name, figure in skill.specializations)
            self.skills[skill.name] = Skill(skill.name, rating, skill.rating, narrower)
            read.append(f"{skill_title(self.rules, skill.name)} {rating}")
        if not is_headed:
            line = self.unexplained[too_low[0].name].line
            self.notices.add(line, f"The skills' figures were read as levels, which gives {listed(read)}.")

    def _wraps(self, above: Row, below: str) -> bool:
        start, end = re.split("[,;]", above.text)[-1].strip().lower(), below.split()[0].lower()
        is_named = start.partition(":")[0] in self.known and not re.search(r"\d", start)
        if (is_named and re.match(r"[\d(]", below)) or re.match(r"\([^()]*(?:\d|$)", below):
            return True
        is_hyphenated = start.endswith("-") and start[:-1] + end in self.known
        return is_hyphenated or f"{start} {end}" in self.known or (start.endswith(":") and start[:-1] in self.known)

    def _name(self, printed: str) -> str:
        """Without the base attribute that some tables print after it, as in "Firearms (Dex)"."""
        name = " ".join(printed.strip(_EDGES.replace(")", "")).split()).removeprefix("and ")
        head, _, tail = name.rpartition(" ")
        key, attribute = self.known.get(head.lower()), FIGURE_LABELS.get(tail.strip("()").lower())
        return head if key and attribute == skill_attribute(self.rules, key) else name

    def _entry(self, row: Row, entry: re.Match[str]) -> None:
        name = self._name(entry["name"])
        is_bonus = name.endswith("+") or bool(_BONUS.match(entry["figures"]))
        if self._as_specialization(row, name.rstrip("+ "), entry["figures"], is_bonus):
            return
        head, _, branch = _DIVIDER.sub(":", name.removesuffix(")"), 1).partition(":")
        if name.lower() in self.known:
            head, branch = name, ""
        key = self.known.get(head.lower())
        if not name or (not key and len(name.split()) > _LONGEST_NAME):
            self.notices.unread(row.line, entry[0])
            return
        if is_bonus:
            self.notices.unread(row.line, entry[0], "give the whole rating, as a bonus could be levels or dice")
            return
        # A dash that touches the name, as in "Brawl-6", is no minus sign.
        printed = entry["figures"] if entry["name"].endswith(" ") else entry["figures"].lstrip(DASHES)
        figures = self._figures(row, entry[0], key or name, printed)
        if figures is None or not self.notices.in_range(row.line, entry[0], figures):
            return
        levels, rating, columns = figures
        words = self.notices.source.words
        if key and branch and not self.rules.skills[key].specialized:
            if key not in self.skills:
                lower = rating - self.rules.specialization_dice
                self._add(row, Skill(key, lower))
                title = skill_title(self.rules, key)
                self.notices.add(row.line, f"{rating} was read as the specialization's rating, so {title} is {lower}.")
            self._specialize(row, key, words(branch), rating)
        elif not key and self._is_specialization(row, words(name), rating, columns):
            self._specialize(row, self.last, words(name), rating)
        else:
            full_name = f"{key}: {words(branch)}" if key and branch else key or words(name)
            if not key and not is_quoted(name):
                self.notices.add(row.line, f"“{full_name}” is not in the skill list. It was kept as a skill.")
            self._add(row, Skill(full_name, rating, levels))
            if re.fullmatch(r"\d+\W*", printed) and "rating" not in row.columns:
                self.unexplained[full_name] = row
        for inner in split_list(entry["inner"] or ""):
            self._bracketed(row, inner)

    def _as_specialization(self, row: Row, name: str, printed: str, is_bonus: bool) -> bool:
        """Takes "Spec. Etiquette 6", and "Etiquette (+1)" where one of the block's skills has that specialization."""
        marked = _SPECIALIZATION.match(name)
        name = self.notices.source.words(name[marked.end() :] if marked else name)
        owners = [each for each in self.skills if self._lists(each, name)]
        owner = self.last if self.last in owners or not owners else owners[-1]
        figure = re.search(r"\d{1,3}", printed)
        if not (owner and name and figure and (marked or (is_bonus and owners))):
            return False
        own = self.skills[owner].rating
        self._specialize(row, owner, name, int(figure[0]) + (own if is_bonus else 0))
        return True

    def _lists(self, skill: str, specialization: str) -> bool:
        row = self.rules.skills.get(skill)
        return bool(row and specialization.lower() in map(str.lower, row.specializations))

    def _is_specialization(self, row: Row, name: str, rating: int, columns: int) -> bool:
        if not self.last or columns > 2:
            return False
        above, skill = self.last_row, self.skills[self.last]
        return (
            (row.indent is not None and above.indent is not None and row.indent > above.indent)
            or (skill.levels is not None and rating > skill.rating and not is_quoted(row.text))
            or self._lists(self.last, name)
        )

    def _add(self, row: Row, skill: Skill) -> None:
        kept = self.skills.setdefault(skill.name, skill)
        self.notices.repeated(row.line, skill_title(self.rules, skill.name), kept.rating, skill.rating)
        self.last, self.last_row = skill.name, row

    def _specialize(self, row: Row, skill_name: str, name: str, rating: int) -> None:
        skill = self.skills[skill_name]
        ratings = dict(skill.specializations)
        self.notices.repeated(row.line, name, ratings.setdefault(name, rating), rating)
        self.skills[skill_name] = skill._replace(specializations=tuple(ratings.items()))

    def _bracketed(self, row: Row, text: str) -> None:
        """As in "Melee 5 (Knives 6)", "Melee 5 (Knives +1)" or "Melee 5 (Knives)"."""
        text = text[marked.end() :] if (marked := _SPECIALIZATION.match(text)) else text
        found = re.fullmatch(r"([^\d+]+)(?:(\+?)(\d{1,2})(?: ?\(\d+\+?\))?)?", text)
        if not found or not self.last or not found[1].strip(_EDGES):
            self.notices.unread(row.line, text)
            return
        name, own = self.notices.source.words(found[1].strip(_EDGES)), self.skills[self.last].rating
        if found[3]:
            self._specialize(row, self.last, name, int(found[3]) + (own if found[2] else 0))
        elif getattr(self.rules.skills.get(self.last), "specialized", False):
            self._add(row, self.skills.pop(self.last)._replace(name=f"{self.last}: {name}"))
        else:
            rating = own + self.rules.specialization_dice
            self._specialize(row, self.last, name, rating)
            self.notices.add(row.line, f"“{name}” has no rating. It was read as a specialization, at {rating}.")

    def _figures(self, row: Row, entry: str, name: str, printed: str) -> tuple[int | None, int, int] | None:
        """The levels, the rating, and how many columns gave them."""
        if rest := after_average(printed):
            self.notices.unread(row.line, rest)
        printed, mean = without_average(printed)
        title = skill_title(self.rules, name)
        cells = re.findall(rf"(?:(?<!\d){DASH})?\d+", printed)
        if len(cells) == 1 and len(cells[0].lstrip(DASHES)) > 2 and not self._is_average(mean, cells[0]):
            return self._run_together(row, entry, name, cells[0], mean)
        figures = [integer(cell) for cell in cells]
        if mean is None and len(figures) in (2, 4) and figures[-1] == average(self.rules, figures[-2])[0]:
            figures.pop()
        if len(figures) == 1:
            return self._alone(row, entry, name, figures[0], mean)
        if len(figures) in (2, 3):
            by_column = dict(zip(row.columns, figures, strict=False)) if len(row.columns) == len(figures) else {}
            levels, rating = by_column.get("levels", figures[-2]), by_column.get("rating", figures[-1])
            if len(figures) == 2 and not row.columns:
                self.notices.add(
                    row.line, f"{title} has two figures, read as {levels} levels and a rating of {rating}."
                )
            self.notices.odd_average(row.line, title, mean, average(self.rules, rating)[0])
            return (None if by_column and "levels" not in by_column else levels), rating, len(figures)
        self.notices.unread(row.line, entry, "a skill has a rating, or a base, levels and a rating")
        return None

    def _alone(self, row: Row, entry: str, name: str, figure: int, mean: int | None) -> tuple[int | None, int, int]:
        """A figure in brackets that is not the average may be the rating, as in "Brawl 2 (5)"."""
        excerpt, base = self.notices.source.excerpt(entry), self.attributes.get(skill_attribute(self.rules, name))
        is_odd = mean is not None and mean != average(self.rules, figure)[0]
        if is_odd and base is not None and mean == (rating := self._rating(name, base, figure)):
            self.notices.add(row.line, f"{excerpt} was read as {figure} levels and a rating of {rating}.")
            return figure, rating, 2
        if is_odd or figure < 0:
            self.notices.add(row.line, f"{excerpt} was read as a rating of {number(figure)}.")
        return None, figure, 1

    def _rating(self, name: str, base: int, levels: int) -> int:
        return printed_rating(self.rules, name, base, levels, self.attributes.get("size", 0))

    def _is_average(self, mean: int | None, rating: str) -> bool:
        return average(self.rules, integer(rating))[0] == mean

    def _run_together(
        self, row: Row, entry: str, name: str, digits: str, mean: int | None
    ) -> tuple[int, int, int] | None:
        cuts = [
            (digits[:first], digits[first:second], digits[second:])
            for first in (1, 2)
            for second in (first + 1, first + 2)
        ]
        fitting = narrowed(
            [tuple(map(int, cut)) for cut in cuts if all(map(is_figure, cut))],
            lambda cut: average(self.rules, cut[2])[0] == mean,
            lambda cut: self._rating(name, cut[0], cut[1]) == cut[2],
            lambda cut: cut[0] == self.attributes.get(skill_attribute(self.rules, name)),
        )
        if len(fitting) == 1:
            base, levels, rating = fitting[0]
            if mean is None and self._rating(name, base, levels) != rating:
                self.notices.add(row.line, f"{digits} was read as base {base}, levels {levels} and rating {rating}.")
            self.notices.odd_average(row.line, skill_title(self.rules, name), mean, average(self.rules, rating)[0])
            return levels, rating, 3
        self.notices.unread(row.line, entry, "put spaces between its base, levels and rating")
        return None
