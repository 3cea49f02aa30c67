"""How many fighters a name stands for: "Thug x3" is three, and "12 ft Crocodile" is one."""

import re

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
    """A number with no times sign is a count only where the name reads as one, as "3 Thugs" and "Thugs, 3" do."""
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
    """Whether a name that was read as one fighter's could have meant several, as "three Thugs" could."""
    return bool(_LIKE_A_COUNT.search(name))
