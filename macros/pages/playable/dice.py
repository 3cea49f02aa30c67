"""Finds the dice in a page's prose, and makes each a button."""

import re
from functools import cache, lru_cache

from calculators.dice import NotationError, parse
from calculators.view.html import Html, tag
from macros.errors import BuildError
from macros.pages.page import Page

# Where a language has its own letter for a die, as in 2k6 and 2W6.
_LETTERS = {"cs": "k", "sk": "k", "pl": "k", "hu": "k", "de": "w", "sv": "t", "da": "t", "no": "t", "nb": "t"}
_LETTERS |= {"ru": "кд", "uk": "кд", "fi": "n"}
_ANY_LETTER = re.compile(rf"(?<![^\W\d])[d{''.join(_LETTERS.values())}](?=[\dF%])", re.IGNORECASE)
_SPACE = "[ \xa0]?"
# Not the start of a fraction, a decimal, a percentage or a product: "1d6 + 1/2 your level" adds no 1.
_NUMBER = rf"(?:\d{{1,3}}(?:,\d{{3}})+|\d{{1,6}})(?![\w%]|[/.,]\d|{_SPACE}[×x*](?![a-z]))"
_LEFT_ALONE = "a|button|code|h[1-6]|kbd|label|pre|samp|summary|svg|thead"


@cache
def dice_pattern(language: str = "en") -> re.Pattern[str]:
    """Matches dice as books print them, such as "d20", "2d6 + 3", "4dF" and "1d10 × 1,000"."""
    letters = "d" + _LETTERS.get(language.lower().partition("-")[0], "")
    # With no count before it, "D3" is more likely a room on a map.
    die = (
        rf"(?:(?:[1-9]\d{{0,2}})?[{letters}]|[1-9]\d{{0,2}}[{letters.upper()}]"
        rf"|[{letters.upper()}](?=(?:[468]|1[02]|20|100|666?|%)(?!\d)))"
        r"(?:[1-9]\d{0,3}|%|F)(?:[kd][hl]\d{0,2}|k\d{1,2})?"
    )
    arithmetic = rf"(?:{_SPACE}[×x*]{_SPACE}{_NUMBER}|(?:{_SPACE}[-+−–]{_SPACE}(?:{die}(?!\w)|{_NUMBER}))*)"
    return re.compile(rf"(?<![\w#@&=])(?<!\w[.]){die}{arithmetic}(?!\w|\.\w)")


def is_dice(text: str) -> bool:
    return dice_pattern().fullmatch(text) is not None


@lru_cache(maxsize=4096)
def notation_for(printed: str) -> str | None:
    """Printed dice in the dice notation, or None if it refuses them."""
    notation = re.sub(r"[\s,]", "", _ANY_LETTER.sub("d", printed, count=1))
    notation = re.sub(r"(?<=[-+−–])(\d*)[^\W\d](?=[\dF%])", r"\1d", notation).translate(str.maketrans("×x−–", "**--"))
    try:
        parse(notation)
    except NotationError:
        return None
    return notation


def with_dice(page: Page, markup: str) -> str:
    """`markup` is clean HTML, in which every < opens a tag."""
    language = page.project.settings.language
    if not page.rolls:
        return markup
    pieces, position = [], 0
    for skipped in _skipped().finditer(markup) if _may_have_dice(language).search(markup) else ():
        pieces += [_buttons(page, markup[position : skipped.start()]), skipped[0]]
        position = skipped.end()
    return "".join(pieces) + _buttons(page, markup[position:])


def _buttons(page: Page, text: str) -> str:
    def button(dice: re.Match[str]) -> str:
        notation = notation_for(dice[0])
        return _button(page, notation, dice[0], dice[0]) if notation else dice[0]

    language = page.project.settings.language
    return dice_pattern(language).sub(button, text) if _may_have_dice(language).search(text) else text


@cache
def _may_have_dice(language: str) -> re.Pattern[str]:
    letters = "d" + _LETTERS.get(language.lower().partition("-")[0], "")
    return re.compile(rf"[{letters}{letters.upper()}][\dF%]")


@cache
def _skipped() -> re.Pattern[str]:
    return re.compile(rf"<({_LEFT_ALONE})\b.*?(?:</\1>|\Z)|<p>|<\w+ [^>]*>", re.DOTALL)


def roll(page: Page, expression: str, label: str = "") -> Html:
    """The `roll` macro: a button for any dice that the notation reads."""
    try:
        read = parse(str(expression))
    except NotationError as error:
        raise BuildError(f"this roll cannot be made: {error}") from None
    name = f"{label}, {read.text}" if label else read.text
    return _button(page, str(expression), label or read.text, name, " ".join(read.remarks))


def _button(page: Page, notation: str, text: str, name: str, remarks: str = "") -> Html:
    word = page.project.words
    name = word("Roll {dice}", dice=name)
    return tag(
        "button", text, type="button", class_="dice-roll", data_roll=notation, aria_label=name, title=remarks or None
    )
