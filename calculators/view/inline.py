"""What a tap on dice in a page gives: a roll, and then its odds."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from calculators.core.handfuls import thrown
from calculators.core.wording import number, percent
from calculators.dice import parse
from calculators.dice.distribution import Distribution
from calculators.view.answer import dice_html
from calculators.view.html import Html, fragment, tag

_MOST_DICE_SHOWN = 20
_MOST_ROWS = 24
# Totals at either end that are rarer than this, taken together, share a row with their neighbours.
_RARE = Fraction(1, 1000)


def answer_roll(request: dict[str, Any]) -> dict[str, Any]:
    """Rolls `expression`; or, given `headings` in the site's words, gives its odds with `total` marked."""
    expression = parse(request["expression"])
    if headings := request.get("headings"):
        return {"html": _odds_html(expression.odds(), request["total"], headings)}
    rolled = expression.roll()
    faces = [face for throw in thrown(rolled.handfuls, _MOST_DICE_SHOWN) for face in throw.faces]
    total = number(rolled.total)
    adds_nothing = [face.number for face in faces] in ([], [total])
    return {
        "total": rolled.total,
        "success": None if expression.successes is None else rolled.total in expression.successes,
        "html": fragment(tag("b", total), not adds_nothing and [" ", dice_html(faces)]),
    }


def _odds_html(odds: Distribution, total: int, headings: Mapping[str, str]) -> Html:
    bands = {(low, high): odds.at_least(low) - odds.at_least(high + 1) for low, high in _bands(odds)}
    likeliest = max(bands.values())
    rows = [
        tag(
            "tr",
            tag("th", number(low), high > low and f"–{number(high)}", scope="row"),
            tag("td", percent(chance), style=f"--share:{float(chance / likeliest):.0%}"),
            tag("td", percent(odds.at_least(low))),
            aria_current="true" if low <= total <= high else None,
        )
        for (low, high), chance in bands.items()
    ]
    names = [tag("th", headings[column], scope="col") for column in ("total", "chance", "at_least")]
    return fragment(
        tag("p", headings["average"], " ", tag("b", number(odds.mean()))),
        tag("table", tag("thead", tag("tr", names)), tag("tbody", rows), class_="figures"),
    )


def _bands(odds: Distribution) -> list[tuple[int, int]]:
    """Every possible total, each by itself if they are few enough, and otherwise in runs of one length."""
    totals = [total for total, ways in odds.items() if ways]
    if len(totals) <= _MOST_ROWS:
        return [(total, total) for total in totals]
    low, high = (totals.index(total) for total in odds.quantiles([_RARE, 1 - _RARE]))
    length = -(-(high - low + 1) // (_MOST_ROWS - 4))
    starts = [0, *range(low + length, high + 1, length)]
    return [(totals[start], totals[end - 1]) for start, end in zip(starts, [*starts[1:], len(totals)], strict=True)]
