"""A group roll's rows: each attempt's chance, the place for its real dice, and what its dice decided."""

from collections.abc import Mapping
from typing import NamedTuple

from calculators.core.fields import Field
from calculators.core.wording import listed
from calculators.view.answer import ruling_html
from calculators.view.controls import control
from calculators.view.html import Content, Html, tag
from calculators.view.screens.party.attempts import GroupDice, Odds, Thrown, real_dice_of
from calculators.view.screens.party.declaration import Attempt
from calculators.view.screens.visit import Visit

FORM = "real"


class Row(NamedTuple):
    """The opposition has no `odds`."""

    attempt: Attempt
    odds: Odds | None
    thrown: Thrown

    def has_succeeded(self) -> bool | None:
        """None until it has been judged, and for a roll that is not a matter of success."""
        if self.odds is None or self.odds.chance is None or self.thrown.ruling is None:
            return None
        return self.thrown.ruling.outcome.get(self.odds.name)


def dice_fields(visit: Visit, attempt: Attempt) -> dict[str, Field]:
    """By the calculator's name for it, each input for real dice, under a name that no other attempt has."""
    return {
        field.name: field.bound(f"{attempt.key}.{field.name}", field.default, visit.rules)
        for field in real_dice_of(visit.library, attempt)
    }


def tally(rows: list[Row]) -> str:
    """Names those who succeeded, among several who have rolled."""
    judged = [row for row in rows if row.has_succeeded() is not None]
    winners = [row.attempt.title for row in judged if row.has_succeeded()]
    if len(judged) <= 1:
        return ""
    if len(winners) == len(judged):
        return f"All {len(judged)} succeed."
    if not winners:
        return f"None of the {len(judged)} succeeds."
    return f"{len(winners)} of {len(judged)} {'succeeds' if len(winners) == 1 else 'succeed'}: {listed(winners)}."


def draw_row(row: Row, real_dice: Content) -> Html:
    attempt, odds, (ruling, problem) = row
    if ruling and odds is None:
        # The opposition neither succeeds nor fails.
        ruling = ruling._replace(text="", tone="")
    if odds and not odds.name:
        problem = problem or odds.sentence
    return tag(
        "li",
        tag("span", tag("b", attempt.title), " ", tag("small", attempt.detail)),
        " ",
        tag("span", attempt.shown),
        " ",
        tag("b", odds and odds.text, class_="chance"),
        real_dice,
        problem and tag("p", problem, class_="note", data_tone="worst"),
        ruling and ruling_html(ruling),
        id=f"attempt-{attempt.key}",
    )


def draw_real_dice(visit: Visit, attempt: Attempt, dice: GroupDice) -> Html:
    typed: Mapping[str, str] = dice.typed(attempt)
    entries = [
        control(field, field.parse(typed[name]) if name in typed else field.default, FORM)
        for name, field in dice_fields(visit, attempt).items()
    ]
    return tag("div", entries, class_="real-dice", role="group", aria_label=f"Real dice: {attempt.title}")


def draw_absent(name: str, why: str) -> Html:
    return tag("li", tag("span", tag("b", name)), " ", tag("small", why), class_="absent")
