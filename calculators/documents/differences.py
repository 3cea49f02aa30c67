"""What differs between two versions of a document, in words."""

from collections.abc import Iterator, Mapping
from types import MappingProxyType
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


class Vocabulary(NamedTuple):
    """The reader's words for one stored field: its `label`, its `values` if they are keys, and the fields inside it."""

    label: str = ""
    values: Mapping[str, str] = MappingProxyType({})
    inner: Mapping[str, "Vocabulary"] = MappingProxyType({})

    def of(self, name: str) -> "Vocabulary":
        return self.inner.get(name) or Vocabulary(label_for(name) if name.islower() else name)


def differences(before: Json, after: Json, words: Vocabulary) -> list[Difference]:
    return list(_compare((), before, after, words))


def _compare(path: tuple[str, ...], old: Any, new: Any, words: Vocabulary) -> Iterator[Difference]:
    if old == new:
        return
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old | new:
            inner = words.of(name)
            yield from _compare((*path, inner.label), old.get(name), new.get(name), inner)
    elif isinstance(old, list | tuple) and isinstance(new, list | tuple):
        yield from _compare_rows(path, _keyed(old), _keyed(new), words)
    else:
        yield Difference(": ".join(path), *_excerpts(_in_words(old, words), _in_words(new, words)))


def _compare_rows(
    path: tuple[str, ...], old: Mapping[Any, Any], new: Mapping[Any, Any], words: Vocabulary
) -> Iterator[Difference]:
    for key, row in {**old, **new}.items():
        name = _name_of(row)
        own_path = (*path, name) if name else path
        if name and key not in old:
            yield Difference(": ".join(own_path), _NOTHING, "Added")
        elif name and key not in new:
            yield Difference(": ".join(own_path), _NOTHING, "Removed")
        else:
            yield from _compare(own_path, _without_id(old.get(key)), _without_id(new.get(key)), words)


def _name_of(row: Any) -> str:
    return str(row.get("name") or "") if isinstance(row, dict) else ""


def _without_id(row: Any) -> Any:
    return {name: value for name, value in row.items() if name != "id"} if isinstance(row, dict) else row


def _keyed(rows: list[Any] | tuple[Any, ...]) -> dict[tuple[str, int], Any]:
    """By name where rows have one, so that removing a row does not make all the later ones differ.

    Not by id: a row gains one when its list is first edited, and another program's file gives it a new one.
    """
    keyed = {}
    seen: dict[str, int] = {}
    for row in rows:
        key = _name_of(row) or str(_without_id(row))
        seen[key] = seen.get(key, 0) + 1
        keyed[key, seen[key]] = row
    return keyed


def _in_words(value: Any, words: Vocabulary) -> str:
    if isinstance(value, bool):
        return "Yes" if value else "No"
    if isinstance(value, int):
        return number(value)
    if isinstance(value, dict):
        parts = {words.of(name).label: _in_words(each, words.of(name)) for name, each in value.items() if each}
        return ", ".join(f"{label}: {text}" for label, text in parts.items()) or "Yes"
    if isinstance(value, list | tuple):
        return ", ".join(_name_of(each) or _in_words(each, words) for each in value) or _NOTHING
    return words.values.get(str(value)) or str(value or _NOTHING)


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
