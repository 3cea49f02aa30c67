"""Finds the dice in a page's prose, and makes each a button."""

import re
from functools import cache, lru_cache

from calculators.dice import NotationError, parse
from calculators.view.html import Html, tag
from macros.errors import BuildError
from macros.pages.page import Page

# Where a language has its own letter for a die, as in 2k6 and 2W6.
_LETTERS = {"cs": "k", "sk": "k", "pl": "k", "hu": "k", "de": "w", "sv": "t", "da": "t", "no": "t", "nb": "t"}
_LETTERS |= {"ru": "кд", "uk": "кд", "fi": "n", "tr": "z"}
# The letter that opens each handful: a later k means "keep".
_DIE_LETTER = re.compile(r"(?:^|(?<=[-+−– \xa0]))(\d*)[^\W\dx](?=[\dF%])")
_SPACE = "[ \xa0]?"
_TIMES = rf"{_SPACE}[×x*]{_SPACE}"
# Not the start of a fraction, a decimal, a range or a product: "1d6 + 1/2 your level" adds no 1.
_NUMBER = (
    r"(?:\d{1,3}(?:[, \xa0\u202f]\d{3})++|\d{1,6}+)"
    rf"(?![\w%]|[/.,]\d|[-–]\d+\b|{_SPACE}[×x*](?![a-z])|(?:/| per )(?:\w+ )?level\b|,? keep\b)"
)
# A dash with spaces may be punctuation, as in "Roll 1d6 – 1: rain, 2: fog".
_PLUS_OR_MINUS = rf"(?! [-–] \d+ ?[:=]){_SPACE}[-+−–]{_SPACE}"
_IN_WORDS = re.compile(
    r",? \(?(?:and |then )?(?P<verb>keep|tak|us|drop|discard|remov|ignor)(?:e|p?ing)? (?:the )?(?:single )?"
    r"(?:(?P<before>[1-4]|one|two|three|four) )?(?:(?P<high>high(?:est|er)|best)|low(?:est|er))\b"
    r"(?: (?P<after>[1-4]|one|two|three|four)\b)?"
)
_COUNTS = {"one": "1", "two": "2", "three": "3", "four": "4"}
# Who means a sum writes 2d6. In Cairn and its kin, d6+d6 is the higher of the two, so each die rolls by itself.
_SINGLE_DICE = re.compile(r"1?(d\d+)(?:\+1?\1)+|d\d+(?:\+d\d+)+")
# Whole elements, and tags' attributes. Stopping at each paragraph keeps the costly pattern to those with dice.
_LEFT_ALONE = re.compile(
    r"<(a|code|h[1-6]|kbd|label|pre|samp|summary|svg|thead)\b.*?(?:</\1>|\Z)|<p>|<\w+ [^>]*>", re.DOTALL
)
_BRACKETED = re.compile(r'(?P<before>\(?)<button [^>]*class="dice-roll"[^>]*>[^<]*</button>(?P<after>[).,:]*)')


@cache
def dice_pattern(language: str = "en") -> re.Pattern[str]:
    """Matches dice as books print them, such as "d20", "2d6 + 3", "4dF" and "1d10 × 1,000"."""
    letters = _letters(language)
    # With no count before it, "D3" is more likely a room on a map.
    die = (
        rf"(?:(?:[1-9]\d{{0,2}})?[{letters}]|[1-9]\d{{0,2}}[{letters.upper()}]"
        rf"|[{letters.upper()}](?=(?:[468]|1[02]|20|100|666?|%)(?!\d)))"
        r"(?:[1-9]\d{0,3}|%|F)(?:[kd][hl]\d{0,2}|k\d{1,2})?"
    )
    arithmetic = rf"(?:{_TIMES}{_NUMBER}|(?:{_PLUS_OR_MINUS}(?:{die}(?!\w|{_TIMES}\d)|{_NUMBER}))*)"
    # 1/2d6 is half a die.
    return re.compile(rf"(?<![\w#@&=])(?<!\w[.])(?!(?<=\b1/)2\D){die}{arithmetic}(?!\w|\.\w|,\d{{3}}\b)")


def is_dice(text: str) -> bool:
    return dice_pattern().fullmatch(text) is not None


def notation_at(dice: re.Match[str]) -> str | None:
    """The notation for a match of `dice_pattern`, with any words after it such as "and drop the lowest"."""
    notation = notation_for(dice[0])
    words = _IN_WORDS.match(dice.string, dice.end())
    if not words or not re.fullmatch(r"(?!1d)\d+d\d+", notation or ""):
        return notation
    count = words["before"] or words["after"] or "1"
    action = "k" if words["verb"] in ("keep", "tak", "us") else "d"
    return notation_for(f"{notation}{action}{'h' if words['high'] else 'l'}{_COUNTS.get(count, count)}")


@lru_cache(maxsize=4096)
def notation_for(printed: str) -> str | None:
    """Printed dice in the dice notation, or None if it refuses them."""
    notation = _DIE_LETTER.sub(r"\1d", printed).translate(str.maketrans("×x−–", "**--", " \xa0\u202f,"))
    try:
        parse(notation)
    except NotationError:
        return None
    return notation


def with_dice(page: Page, markup: str) -> str:
    """`markup` is clean HTML, in which every < opens a tag."""
    language = page.project.settings.language
    may_have_dice = re.compile(rf"[{_letters(language)}{_letters(language).upper()}][\dF%]").search
    if not page.rolls or not may_have_dice(markup):
        return markup

    def button(dice: re.Match[str]) -> str:
        notation = notation_at(dice)
        if notation and _SINGLE_DICE.fullmatch(notation):
            return "+".join(map(with_buttons, dice[0].split("+")))
        return _button(page, notation, dice[0], dice[0]) if notation else dice[0]

    def with_buttons(text: str) -> str:
        return dice_pattern(language).sub(button, text) if may_have_dice(text) else text

    pieces, position = [], 0
    for skipped in _LEFT_ALONE.finditer(markup):
        pieces += [with_buttons(markup[position : skipped.start()]), skipped[0]]
        position = skipped.end()
    return _BRACKETED.sub(_unbroken, "".join(pieces) + with_buttons(markup[position:]))


def _unbroken(found: re.Match[str]) -> str:
    """A line may break beside any button, which would strand a bracket or a full stop."""
    return f'<span class="unbroken">{found[0]}</span>' if found["before"] or found["after"] else found[0]


def _letters(language: str) -> str:
    return "d" + _LETTERS.get(language.lower().partition("-")[0], "")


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
