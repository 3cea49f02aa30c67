"""The names of copies, both ways: "Thug x3" is read as three, and "Thug 1" to "Thug 3" are told as "Thug ×3"."""

import re
from collections.abc import Collection, Iterable, Sequence
from itertools import count

from calculators.core.wording import listed

_MOST_NAMES_LISTED = 8
_ROOM_FOR_A_NUMBER = 6

_COUNT = r"(\d{1,6})"
# A capital X against its number is a model's name, as in "Robot X9".
_TIMES = rf"[x×] ?{_COUNT}|X {_COUNT}|{_COUNT} ?[x×]|{_COUNT} X"
TIMES_AT_THE_END = re.compile(rf"(?:[ ,]|(?=×))\(?(?:{_TIMES})\)?$")
_TIMES_AT_THE_START = re.compile(rf"^(?:{_TIMES}|{_COUNT}X) |^{_COUNT} ?×")
_MEASURE = r"(?i:ft|foot|feet|in|inch|yd|yard|[cm]?m|met(?:er|re)|lbs?|pound|kg|ton|year|hp|gauge)\b"
_NUMBER_FIRST = re.compile(rf"^{_COUNT} (?!{_MEASURE})")
_NUMBER_LAST = re.compile(rf"(?:, ?{_COUNT}| ?\({_COUNT}\))$")
_PLURAL = re.compile(r"(?:[^\W\dsui]s|men)\b", re.I)
_LIKE_A_COUNT = re.compile(
    rf"[x×] ?\d|\d ?[x×](?![a-z])|^\d+ (?!{_MEASURE})|^\d+x|\(\d+\)|(?:,|s\W?) ?\d+$"
    r"|^(?:two|three|four|five|six|seven|eight|nine|ten) ",
    re.I,
)
# The only one on its line, so that it is no emphasis, and not hanging on a word as a footnote's mark does.
_ASTERISK = re.compile(r"(?m)^((?:\* )?[^*\n]*?[^*:\s])(?: \* ?|\*)(?=\d[^*\n]*$)|^((?:\* )?\d+) ?\*(?=[^*\n]*$)")


def with_times_signs(text: str) -> str:
    """Turns "Thug *3" into "Thug ×3", before asterisks are dropped as markup."""
    return _ASTERISK.sub(r"\1\2 ×", text)


def name_and_copies(printed: str) -> tuple[str, int]:
    """The name without its count, and how many it stands for.

    A number with no times sign is a count only where the name reads as one: "3 Thugs" and "Thugs, 3" do, and
    "12 ft Crocodile" does not.
    """
    is_plural = bool(_PLURAL.search(printed))
    patterns = [TIMES_AT_THE_END, _TIMES_AT_THE_START]
    if is_plural or len(printed.split()) == 2:
        patterns.append(_NUMBER_FIRST)
    if is_plural:
        patterns.append(_NUMBER_LAST)
    for pattern in patterns:
        if (found := pattern.search(printed)) and (name := pattern.sub("", printed).strip(" ,:")):
            return name, int(next(filter(None, found.groups())))
    return printed, 1


def looks_counted(name: str) -> bool:
    """Whether a name that was read as one copy's could have meant several, as "three Thugs" could."""
    return bool(_LIKE_A_COUNT.search(name))


def numbered_name(name: str, taken: Collection[str], longest: int) -> str:
    """The name with the first number that is free. A bare "Thug" counts as the first."""
    stem = name[: longest - _ROOM_FOR_A_NUMBER]
    candidates = (f"{stem} {number}" for number in count(2 if name in taken else 1))
    return next(candidate for candidate in candidates if candidate not in taken)


def name_stem(name: str) -> str:
    """The name without the number that tells copies apart."""
    stem, _, last = name.rpartition(" ")
    return stem if stem and last.isdecimal() else name


def counted_names(names: Iterable[str]) -> str:
    """The names in a phrase, with copies counted, as in "Thug ×6 and Hound"."""
    by_stem: dict[str, list[str]] = {}
    for name in names:
        by_stem.setdefault(name_stem(name), []).append(name)
    return some_of([same[0] if len(same) == 1 else f"{stem} ×{len(same)}" for stem, same in by_stem.items()])


def some_of(names: Sequence[str]) -> str:
    """The names in a phrase, which ends in "and 5 more" if there are many."""
    more = len(names) - _MOST_NAMES_LISTED
    return listed([*names[:_MOST_NAMES_LISTED], f"{more} more"] if more > 1 else names)
