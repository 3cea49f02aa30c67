"""Reads the bonuses that a Talent spells out, as in "Alertness (+2 Perception rating)"."""

import re
from collections.abc import Mapping

from calculators.games.hex.statblocks.lines import DASH, integer

_AMOUNT = rf"(?:\+|{DASH})\d\d?"
_WITH_EFFECT = re.compile(rf"(.*) \(([^()]+)\)|([^:]+?)(?::| {DASH}) ([^()]+)")
_AMOUNT_FIRST = re.compile(
    rf"(?P<amount>{_AMOUNT}) (?:(?:bonus|penalty|dice|die) )?(?:(?:to|on) )?(?P<target>.+)", re.I
)
_AMOUNT_LAST = re.compile(rf"(?P<target>.+?):? (?P<amount>{_AMOUNT})")
_FILLER = re.compile(r"(?: skill)?(?: (?:ratings?|rolls?|dice|bonus))?\.?$", re.I)


def split_bonuses(text: str, targets: Mapping[str, str]) -> tuple[str, dict[str, int]]:
    """The Talent's name and its bonuses. `targets` gives the key for each label.

    A bonus with any other words, as in "+2 Defense in cover", may be conditional, so the text is then left whole.
    """
    written = _WITH_EFFECT.fullmatch(text)
    if not written:
        return text, {}
    name, effect = (written[1], written[2]) if written[2] else (written[3], written[4])
    any_case = {label.casefold(): key for label, key in targets.items()}
    bonuses = {}
    for part in re.split(r"[,;] (?:and )?| and ", effect):
        found = _AMOUNT_FIRST.fullmatch(part) or _AMOUNT_LAST.fullmatch(part)
        label = found["target"] if found else ""
        key = targets.get(label) or any_case.get(label.casefold()) or any_case.get(_FILLER.sub("", label).casefold())
        if not found or not key or key in bonuses:
            return text, {}
        bonuses[key] = integer(found["amount"])
    return name, bonuses
