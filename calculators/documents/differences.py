"""What differs between two versions of a document, in words."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from calculators.core.wording import label_for, number
from calculators.documents.kinds import Json

_LONGEST_SHOWN = 80
_CONTEXT = 15
_NOTHING = "—"


class Difference(NamedTuple):
    what: str
    before: str
    after: str


def differences(before: Json, after: Json, labels: Mapping[str, str] | None = None) -> list[Difference]:
    """`labels` are the reader's words for the names of fields, where those are not the names themselves."""

    def compare(path: tuple[str, ...], old: Any, new: Any) -> Iterator[Difference]:
        if old == new:
            return
        if isinstance(old, dict) and isinstance(new, dict):
            for name in old | new:
                label = (labels or {}).get(name) or (label_for(name) if name.islower() else name)
                yield from compare((*path, label), old.get(name), new.get(name))
        elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
            old_items, new_items = _keyed(old), _keyed(new)
            for key, item in (old_items | new_items).items():
                name = item.get("name") if isinstance(item, dict) else None
                yield from compare((*path, str(name)) if name else path, old_items.get(key), new_items.get(key))
        else:
            yield Difference(": ".join(path), *_excerpts(_in_words(old), _in_words(new)))

    return list(compare((), before, after))


def _keyed(items: list[Any] | tuple[Any, ...]) -> dict[tuple[str, int], Any]:
    """By id or name where items have one, so that removing an item does not make all the later ones differ."""
    keyed = {}
    seen: dict[str, int] = {}
    for item in items:
        key = str(item.get("id") or item.get("name") or item) if isinstance(item, dict) else str(item)
        seen[key] = seen.get(key, 0) + 1
        keyed[key, seen[key]] = item
    return keyed


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int):
        return number(value)
    if isinstance(value, dict):
        told = [
            f"{name.replace('_', ' ')} {_in_words(each)}"
            for name, each in value.items()
            if each and name not in ("id", "name")
        ]
        return ", ".join(told) or "Yes"
    if isinstance(value, list | tuple):
        names = [each.get("name") or each if isinstance(each, dict) else each for each in value]
        return ", ".join(map(_in_words, names)) or _NOTHING
    return str(value or _NOTHING)


def _excerpts(before: str, after: str) -> tuple[str, str]:
    """Long texts are shown from where they part."""
    is_long = max(len(before), len(after)) > _LONGEST_SHOWN
    shorter = min(len(before), len(after))
    parting = next((place for place in range(shorter) if before[place] != after[place]), shorter)
    start = max(parting - _CONTEXT, 0) if is_long else 0

    def excerpt(text: str) -> str:
        end = start + _LONGEST_SHOWN
        return ("…" if start else "") + text[start:end] + ("…" if len(text) > end else "")

    return excerpt(before), excerpt(after)
