"""Undo and redo, for each tab.

A step holds only the fields that it changed, so undoing it spares what was done to the others since. Each step is
stored apart from the list of them, so that an action never rewrites the whole history.
"""

from collections.abc import Sequence
from typing import NamedTuple

from calculators.core.errors import InputError
from calculators.documents.kinds import Json, Kind, Reader, from_json, to_json
from calculators.documents.store import HISTORY_PREFIX, Store, fresh_id

_MOST_STEPS = 100
_MOST_TEXT = 1_000_000
_LONGEST_LABEL = 300
_LATEST_TIME = 10**15
_LONGEST_PAUSE_MS = 120_000


class Step(NamedTuple):
    """One entry in the list. Its changes are stored under its `id`. `tab`, `run` and `time` are its maker's."""

    id: str
    label: str
    tab: str
    run: str
    time: int


class Tab(NamedTuple):
    """The browser tab that is asking. Times are in milliseconds."""

    id: str = ""
    """Outlasts a reload."""
    opened: int = 0
    others: Sequence[str] = ()
    """The tabs that have been open beside it."""
    run: str = ""
    """Changes with each reload and each move to another address."""
    now: int = 0

    def owns(self, step: Step) -> bool:
        """A tab may undo its own steps, and those of tabs that closed before it opened."""
        return step.tab == self.id or (step.time <= self.opened and step.tab not in self.others)


class Steps(NamedTuple):
    done: tuple[Step, ...] = ()
    undone: tuple[Step, ...] = ()


class Change(NamedTuple):
    """The fields of one document that differ. A side is None where there is no document."""

    before: Json | None
    after: Json | None

    def reversed(self) -> "Change":
        return Change(self.after, self.before)


def _read_step(each: Reader) -> Step:
    identity, label, tab, run = (each.text(name, _LONGEST_LABEL) for name in ("id", "label", "tab", "run"))
    return Step(identity, label, tab, run, each.number("time", 0, _LATEST_TIME))


def _read_steps(data: Json) -> Steps:
    each = Reader(data)
    return Steps(each.records("done", _read_step, _MOST_STEPS), each.records("undone", _read_step, _MOST_STEPS))


def _write_steps(steps: Steps) -> Json:
    return {"done": [step._asdict() for step in steps.done], "undone": [step._asdict() for step in steps.undone]}


HISTORY = Kind(f"{HISTORY_PREFIX}list", _read_steps, _write_steps)


class History:
    """One game's steps, as one tab may use them."""

    def __init__(self, store: Store, game: str, tab: Tab) -> None:
        self._store, self._game, self._tab = store, game, tab
        self._steps = store.get(HISTORY, game) or Steps()
        self._prefix = f"{HISTORY_PREFIX}step/{game}/"

    def to_undo(self) -> Step | None:
        return next(filter(self._tab.owns, reversed(self._steps.done)), None)

    def to_redo(self) -> Step | None:
        return next(filter(self._tab.owns, reversed(self._steps.undone)), None)

    def record(self, label: str, merge: bool = False) -> None:
        """Makes the store's proposed changes one step. With `merge`, it may join the last, as typing does."""
        store, tab = self._store, self._tab
        changes = {key: _difference(store.replaced_text(key), text) for key, text in store.writes().items()}
        if not changes or store.faults(HISTORY):
            return
        step = Step(fresh_id(), label[:_LONGEST_LABEL], tab.id, tab.run, tab.now)
        done, last = self._steps.done, self.to_undo()
        if merge and last and _is_same_run(last, step) and (joined := self._joined(last, changes)):
            done, changes = _without(done, last), joined
        store.put_text(self._prefix + step.id, to_json(changes))
        self._save((*done, step), [each for each in self._steps.undone if not tab.owns(each)])

    def undo(self) -> str:
        """Takes back this tab's last step, and says so. One that no longer fits is dropped, so it bars no others."""
        step = self.to_undo()
        if step is None:
            return "There is nothing to undo."
        fits = self._apply({key: change.reversed() for key, change in self._changes(step).items()})
        undone = (*self._steps.undone, step) if fits else self._steps.undone
        self._save(_without(self._steps.done, step), undone)
        return _report("undone", step, fits)

    def redo(self) -> str:
        step = self.to_redo()
        if step is None:
            return "There is nothing to redo."
        fits = self._apply(self._changes(step))
        done = (*self._steps.done, step) if fits else self._steps.done
        self._save(done, _without(self._steps.undone, step))
        return _report("redone", step, fits)

    def _changes(self, step: Step) -> dict[str, Change]:
        """Empty if the step is missing or damaged."""
        stored = _fields(self._store.text(self._prefix + step.id)) or {}
        for sides in stored.values():
            if not isinstance(sides, list) or [isinstance(side, dict | None) for side in sides] != [True, True]:
                return {}
        return {key: Change(*sides) for key, sides in stored.items()}

    def _joined(self, last: Step, changes: dict[str, Change]) -> dict[str, Change] | None:
        """None unless the new changes go on from where the last step left the same documents."""
        earlier = self._changes(last)
        if earlier.keys() != changes.keys():
            return None
        joined = {}
        for key, (before, after) in changes.items():
            first, between = earlier[key]
            if first is None or between is None or before is None or after is None:
                return None
            if any(between.get(name, value) != value for name, value in before.items()):
                return None
            joined[key] = Change(before | first, between | after)
        return joined

    def _apply(self, changes: dict[str, Change]) -> bool:
        """Makes all the changes, or none if any document has moved on."""
        texts = {key: self._store.text(key) for key in changes}
        if not changes or not all(_fits(texts[key], change) for key, change in changes.items()):
            return False
        changed = {key: _changed(texts[key], change) for key, change in changes.items()}
        # Each field may fit, and the whole still not, after another tab's step.
        if not all(text is None or self._store.would_read(key, text) for key, text in changed.items()):
            return False
        for key, text in changed.items():
            self._store.put_text(key, text)
        return True

    def _save(self, done: Sequence[Step], undone: Sequence[Step]) -> None:
        steps = Steps(self._newest(done), self._newest(undone))
        kept = {self._prefix + step.id for step in (*steps.done, *steps.undone)}
        for key in set(self._store.keys(self._prefix)) - kept:
            self._store.put_text(key, None)
        self._store.put(HISTORY, steps, self._game)
        self._steps = steps

    def _newest(self, steps: Sequence[Step]) -> tuple[Step, ...]:
        """As many as there is room for, and always the last."""
        kept: list[Step] = []
        room = _MOST_TEXT
        for step in reversed(steps[-_MOST_STEPS:]):
            kept.append(step)
            room -= len(self._store.text(self._prefix + step.id) or "")
            if room < 0:
                break
        return tuple(reversed(kept))


def _without(steps: Sequence[Step], step: Step) -> tuple[Step, ...]:
    return tuple(each for each in steps if each is not step)


def _is_same_run(last: Step, step: Step) -> bool:
    return (last.label, last.run) == (step.label, step.run) and step.time - last.time < _LONGEST_PAUSE_MS


def _report(outcome: str, step: Step, fits: bool) -> str:
    label = step.label.removesuffix(".")
    return f"{outcome.title()}: {label}." if fits else f"Not {outcome}, as it has been changed again since: {label}."


def _fields(text: str | None) -> Json | None:
    """None if there is no text, or it is no JSON object."""
    try:
        return None if text is None else Reader(from_json(text)).rest()
    except InputError:
        return None


def _difference(old_text: str | None, new_text: str | None) -> Change:
    old, new = _fields(old_text), _fields(new_text)
    if old is None or new is None:
        return Change(old, new)
    names = ["version", *(name for name in old | new if old.get(name) != new.get(name))]
    return Change({name: old.get(name) for name in names}, {name: new.get(name) for name in names})


def _fits(text: str | None, change: Change) -> bool:
    if change.before is None:
        return text is None
    now = _fields(text)
    if now is None or change.after is None:
        return now == change.before
    return all(now.get(name) == value for name, value in change.before.items())


def _changed(text: str | None, change: Change) -> str | None:
    if change.after is None:
        return None
    if change.before is None:
        return to_json(change.after)
    # Among the changed fields, null stands for one that is absent.
    absent = {name for name, value in change.after.items() if value is None}
    fields = (_fields(text) or {}) | change.after
    return to_json({name: value for name, value in fields.items() if name not in absent})
