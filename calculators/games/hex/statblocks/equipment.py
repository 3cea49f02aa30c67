"""Sorts the items of an `Equipment:` line into gear, money and ammunition."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

_COUNT = r"([1-9]\d{0,3})"
# A figure before a measure, as in "50 ft of rope" or "12 gauge shotgun", is part of the name.
_MEASURE = r"(?:ft|feet|foot|yds?|yards?|m|metres?|meters?|mm|inch(?:es)?|lbs?|pounds?|kg|gauge|cal|caliber|days?)\b"
_COUNT_FIRST = re.compile(rf"{_COUNT}(?: ?[x×] | (?!{_MEASURE}))(.+)", re.I)
_COUNT_LAST = re.compile(rf"(.+?) (?:\([x×]? ?{_COUNT}\)|(?:×|(?-i:x)) ?(0|[1-9]\d{{0,3}}))", re.I)
_MONEY = re.compile(r"(?:cash|money)?:? ?(?:\$ ?([\d,]{1,11})|([\d,]{1,11}) ?(?:\$|dollars?))(?: (?:in )?cash)?", re.I)
_SHOTS = re.compile(r"\b(?:rounds?|bullets?|cartridges?|shells?|shots?|arrows?|bolts?|ammo|ammunition)\b", re.I)
_LOADED = re.compile(rf"(.+?) (?:\(|with ){_COUNT} {_SHOTS.pattern}\)?", re.I)


class Gear(NamedTuple):
    name: str
    quantity: int = 1


class Equipment(NamedTuple):
    """`money` is in whole dollars, and `ammunition` is keyed by the weapon's place among those given."""

    gear: tuple[Gear, ...]
    money: int
    ammunition: dict[int, int]


def sort_equipment(items: Iterable[str], weapons: Sequence[str]) -> Equipment:
    """Whatever is not plainly money, or the shots of one named weapon, stays gear as it was written."""
    gear: list[Gear] = []
    money = 0
    ammunition: dict[int, int] = {}
    for text in items:
        if (cash := _MONEY.fullmatch(text)) and (digits := (cash[1] or cash[2]).replace(",", "")):
            money += int(digits)
            continue
        item = _counted(text)
        if (weapon := _weapon_fed(item.name, weapons)) is None:
            gear.append(item)
        elif loaded := _LOADED.fullmatch(text):
            ammunition[weapon] = ammunition.get(weapon, 0) + int(loaded[2])
        elif item.name != text and not re.search(r"\b(?:box|clip|magazine|case|belt)", item.name, re.I):
            ammunition[weapon] = ammunition.get(weapon, 0) + item.quantity
        else:
            gear.append(item)
    return Equipment(tuple(gear), money, ammunition)


def gear_text(name: str, quantity: int) -> str:
    """As `sort_equipment` reads it back."""
    return name if quantity == 1 and _counted(name).name == name else f"{name} ×{quantity}"


def _counted(text: str) -> Gear:
    if found := _COUNT_LAST.fullmatch(text):
        return Gear(found[1], int(found[2] or found[3]))
    if found := _COUNT_FIRST.fullmatch(text):
        return Gear(found[2], int(found[1]))
    return Gear(text)


def _weapon_fed(item: str, weapons: Sequence[str]) -> int | None:
    """The place of the one weapon whose ammunition this is."""
    if not _SHOTS.search(item):
        return None
    words = _words(_SHOTS.sub("", item))
    shared = [len(words & _words(weapon)) for weapon in weapons]
    most = max(shared, default=0)
    return shared.index(most) if most and shared.count(most) == 1 else None


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w{2,}", text.casefold())) - {"of", "for", "the", "with"}
