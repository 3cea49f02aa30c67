"""Undo and redo. A step holds only the fields that it changed, so it spares what was done to the others since.

Each step is stored apart from the list of them, so that an action never rewrites the whole history.
"""

from typing import Any, NamedTuple

from calculators.core.errors import InputError
from calculators.documents.kinds import Json, Kind, Reader, from_json, to_json
from calculators.documents.store import Store, fresh_id

_MOST_STEPS = 100
_MOST_TEXT = 1_000_000
_LONGEST_LABEL = 300


class Step(NamedTuple):
    """Under `id` is stored, for each key that it changed, the fields before and after, or null for no document."""

    id: str
    label: str


class History(NamedTuple):
    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()


def _read(data: Json) -> History:
    def step(each: Reader) -> Step:
        return Step(each.text("id", _LONGEST_LABEL), each.text("label", _LONGEST_LABEL))

    return History(*(Reader(data).records(name, step, _MOST_STEPS) for name in History._fields))


def _write(history: History) -> Json:
    return {name: [{"id": step.id, "label": step.label} for step in steps] for name, steps in history._asdict().items()}


HISTORY = Kind("history/list", _read, _write)


def _key(game: str, identity: str = "") -> str:
    return f"history/step/{game}/{identity}"


def history_of(store: Store, game: str) -> History:
    return store.get(HISTORY, game) or History()


def record(store: Store, game: str, label: str, merge: bool = False) -> None:
    """Makes the store's proposed changes one step. With `merge`, it joins a last step of the same label."""
    label = label[:_LONGEST_LABEL]
    changes = {key: _difference(store.saved_text(key), text) for key, text in store.writes().items()}
    if not changes or store.faults(HISTORY):
        return
    steps = list(history_of(store, game).done)
    if merge and steps and steps[-1].label == label:
        try:
            earlier = _changes(store, game, steps[-1])
        except InputError:
            earlier = {}
        if earlier.keys() == changes.keys() and all(_continues(earlier[key], changes[key]) for key in changes):
            changes = {key: [changes[key][0] | earlier[key][0], earlier[key][1] | changes[key][1]] for key in changes}
            steps.pop()
    steps.append(Step(fresh_id(), label))
    store.put_text(_key(game, steps[-1].id), to_json(changes))
    kept, room = {}, _MOST_TEXT
    for step in steps[: -_MOST_STEPS - 1 : -1]:
        if room < 0:
            break
        kept[key := _key(game, step.id)] = step
        room -= len(store.text(key) or "")
    for key in store.keys(_key(game)):
        if key not in kept:
            store.put_text(key, None)
    store.put(HISTORY, History(tuple(kept.values())[::-1]), game)


def travel(store: Store, game: str, *, back: bool) -> str:
    """Undoes or redoes a step, and says so. One that no longer fits is dropped, so that it does not bar the rest."""
    way = 1 if back else -1
    source, destination = history_of(store, game)[::way]
    verb, done = ("undo", "undone") if back else ("redo", "redone")
    if not source:
        return f"There is nothing to {verb}."
    step = source[-1]
    label = step.label.removesuffix(".")
    try:
        restored = {
            key: _restored(store.text(key), *change[::way]) for key, change in _changes(store, game, step).items()
        }
    except InputError:
        store.put(HISTORY, History(*(source[:-1], destination)[::way]), game)
        return f"Not {done}, as it has been changed again since: {label}."
    for key, text in restored.items():
        store.put_text(key, text)
    store.put(HISTORY, History(*(source[:-1], (*destination, step)[-_MOST_STEPS:])[::way]), game)
    return f"{done.title()}: {label}."


def _changes(store: Store, game: str, step: Step) -> dict[str, list[Any]]:
    changes = Reader(from_json(store.text(_key(game, step.id)) or "")).rest()
    for change in changes.values():
        if not isinstance(change, list) or [isinstance(side, dict | None) for side in change] != [True, True]:
            raise InputError("history", "is damaged")
    return changes


def _difference(old_text: str | None, new_text: str | None) -> list[Any]:
    if old_text is None or new_text is None:
        return [None if text is None else from_json(text) for text in (old_text, new_text)]
    old, new = from_json(old_text), from_json(new_text)
    names = ["version", *(name for name in old | new if old.get(name) != new.get(name))]
    return [{name: side.get(name) for name in names} for side in (old, new)]


def _continues(earlier: list[Any], later: list[Any]) -> bool:
    if None in (*earlier, *later):
        return False
    return all(earlier[1].get(name, value) == value for name, value in later[0].items())


def _restored(text: str | None, wanted: Json | None, expected: Json | None) -> str | None:
    now = None if text is None else Reader(from_json(text)).rest()
    if wanted is None or expected is None or now is None:
        if now != expected:
            raise InputError("history", "is out of date")
        return None if wanted is None else to_json(wanted)
    if any(now.get(name) != value for name, value in expected.items()):
        raise InputError("history", "is out of date")
    return to_json({name: value for name, value in (now | wanted).items() if value is not None or name not in wanted})
