"""A result as HTML. The answer baked into a page and every live one come from here."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from calculators.core.result import (
    Block,
    Chart,
    Curves,
    Face,
    Faces,
    Headline,
    Note,
    Result,
    Ruling,
    Stat,
    Stats,
    Table,
    Working,
)
from calculators.core.wording import percent
from calculators.view.html import Html, fragment, tag
from calculators.view.values import attribute, shown

_LONGEST_COLUMN_LABEL = 13
_MOST_LABELLED_BARS = 13
_SPARSE_LABELS = 5
_LETTERS_ACROSS = 36
_LONG_HEADLINE = 7
_PIPS = frozenset("123456")


class Answer(NamedTuple):
    """The parts of a form that change, under the names of its `data-part` elements."""

    headline: Html
    ruling: Html
    details: Html


def rule_address(game_folder: str, rule: str) -> str:
    page, mark, heading = rule.partition("#")
    return f"{game_folder}/{page}.html{mark}{heading}"


def answer_html(result: Result, game_folder: str) -> Answer:
    """`game_folder` is the address of the game's pages, as seen from the page that shows the answer."""
    headline, blocks = result.blocks()
    return Answer(
        _headline(headline, result.values) if headline else Html(),
        ruling_html(result.ruling) if result.ruling else Html(),
        fragment(block_html(block, result.values, game_folder) for block in blocks),
    )


def _headline(headline: Headline, values: Mapping[str, Any]) -> Html:
    is_long = len(shown(headline, values)) > _LONG_HEADLINE
    figure = tag("strong", _value(headline, values), class_="long" if is_long else None)
    return fragment(figure, " ", tag("span", headline.sentence))


def ruling_html(ruling: Ruling) -> Html:
    throws = (
        tag(
            "p",
            tag("span", f"{throw.label}: ", tag("b", throw.total)),
            " ",
            dice_html(throw.faces),
            class_="throw",
        )
        for throw in ruling.throws
    )
    return tag("div", tag("p", ruling.text, class_="verdict"), throws, class_="ruling", data_tone=ruling.tone)


def block_html(block: Block, values: Mapping[str, Any], game_folder: str) -> Html:
    match block:
        case Stats(stats):
            pairs = (tag("div", tag("dt", stat.label), tag("dd", _value(stat, values))) for stat in stats)
            return tag("dl", pairs, class_="stats")
        case Note(text, tone):
            return tag("p", text, class_="note", data_tone=tone)
        case Chart():
            return fragment(_chart(block), _drawn([block.name], values))
        case Curves():
            from calculators.view.curves import curves_html, curves_table

            return curves_html(block, _table(curves_table(block)))
        case Table():
            return fragment(_table(block), _drawn(block.names, values))
        case Faces():
            return _faces(block)
        case Working(steps):
            items = (
                tag("li", tag("a", text, href=rule_address(game_folder, rule)) if rule else text)
                for text, rule in steps
            )
            return tag("div", tag("p", "Working", class_="caption"), tag("ol", items), class_="working")
    raise TypeError(f"an explanation cannot hold {block!r}")


def _value(stat: Headline | Stat, values: Mapping[str, Any]) -> Html:
    if stat.name not in values:
        return fragment(shown(stat, values))
    return tag("data", shown(stat, values), data_name=stat.name, value=attribute(values[stat.name]))


def _drawn(names: Sequence[str], values: Mapping[str, Any]) -> list[Html]:
    return [tag("data", data_name=name, value=attribute(values[name]), hidden=True) for name in names if name in values]


def _chart(chart: Chart) -> Html:
    """A list of labels and chances that the stylesheet draws as bars, so it is its own text equivalent."""
    heights = [float(bar.chance) for bar in chart.bars]
    tallest = max(heights, default=0) or 1
    labels = [bar.label for bar in chart.bars]
    worded = any(len(label) > _LONGEST_COLUMN_LABEL or label[:3].isalpha() for label in labels)
    crowded = len(labels) > _MOST_LABELLED_BARS or (len(labels) > 6 and max(map(len, labels)) > 4)
    room = min(_SPARSE_LABELS, max(_LETTERS_ACROSS // max(map(len, labels), default=1), 1)) if crowded else 1
    every = -(-len(labels) // room) if crowded and not worded else 1
    items = []
    for place, (bar, height) in enumerate(zip(chart.bars, heights, strict=True)):
        chance = percent(bar.chance)
        items.append(
            tag(
                "li",
                tag("span", bar.label, class_=None if place % every == every // 2 else "quiet"),
                " ",
                tag("b", chance),
                style=f"--size:{height / tallest:.3f}",
                data_tone=bar.tone or None,
                title=f"{bar.label}: {chance}",
            )
        )
    shape = "rows" if worded else "columns crowded" if crowded else "columns"
    return tag("figure", tag("figcaption", chart.title), tag("ol", items, class_=f"bars {shape}"), class_="chart")


def _table(table: Table) -> Html:
    head = tag("thead", tag("tr", [tag("th", heading, scope="col") for heading in table.headings]))
    rows = [
        tag(
            "tr",
            tag("th", first, scope="row"),
            [tag("td", cell, style=chance_style(cell)) for cell in cells],
            aria_current="true" if place == table.marked else None,
        )
        for place, (first, *cells) in enumerate(table.rows)
    ]
    grid = tag("table", tag("caption", table.title), head, tag("tbody", rows), class_="figures")
    return tag("div", grid, class_="scroller", tabindex=0, role="group", aria_label=table.title)


def chance_style(text: object) -> str | None:
    """The style that shades a table's cell, if `text` is just a percentage, such as "77.3%" or "<0.1%"."""
    if not isinstance(text, str) or not text.endswith("%"):
        return None
    figure = text[:-1].lstrip("<>≈ ")
    if not figure.replace(".", "", 1).isdecimal() or float(figure) > 100:
        return None
    return f"--chance:{float(figure) / 100:.2f}"


def dice_html(faces: Sequence[Face]) -> Html:
    """A row of dice, each in the shape of its `sides`."""
    return tag("span", [fragment(_die(face), " ") for face in faces], class_="dice")


def _die(face: Face) -> Html:
    has_pips = face.sides == 6 and str(face.number) in _PIPS
    return tag(
        "span",
        face.number,
        class_="die",
        data_tone=face.tone or None,
        data_sides=face.sides or None,
        data_pips=has_pips and face.number,
        title=face.meaning or None,
    )


def _faces(block: Faces) -> Html:
    meanings: dict[tuple[str, str], list[str]] = {}
    for face in block.faces:
        meanings.setdefault((face.tone, face.meaning), []).append(str(face.number))
    legend = (
        tag("li", tag("b", _runs(numbers)), " ", meaning, data_tone=tone)
        for (tone, meaning), numbers in meanings.items()
    )
    drawing = tag("div", dice_html(block.faces), aria_hidden="true")
    return tag("figure", tag("figcaption", block.title), drawing, tag("ul", legend), class_="faces")


def _runs(numbers: Sequence[str]) -> str:
    runs: list[list[str]] = []
    for each in numbers:
        if runs and each.isdecimal() and runs[-1][-1] == str(int(each) - 1):
            runs[-1].append(each)
        else:
            runs.append([each])
    return ", ".join(run[0] if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs)
