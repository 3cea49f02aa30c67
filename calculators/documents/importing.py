"""Takes in documents from a file or a link. Nothing that is here is replaced unless the reader chooses so."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from calculators.core.errors import InputError
from calculators.documents.kinds import Json, Kind, NewerVersionError, from_json, to_json
from calculators.documents.names import free_name
from calculators.documents.store import Store

T = TypeVar("T")
Choice = Literal["update", "both", "mine"]
Outcome = Literal["added", "updated", "present", "left out"]

_PLAIN_ID = re.compile(r"[A-Za-z0-9]{1,40}")
_COPY_NUMBER = re.compile(r" \(\d+\)$")


class Incoming(NamedTuple, Generic[T]):
    kind: Kind[T]
    identity: str
    value: T
    text: str = ""
    """As it was stored, so that a restored backup equals the original."""

    @property
    def key(self) -> str:
        return self.kind.key(self.identity)

    @property
    def is_only_one(self) -> bool:
        """Whether it is the one document of its kind, such as the fight."""
        return self.kind.single and not self.identity


class Match(NamedTuple):
    """`twin` is the id of the document here that `incoming` is a version of, if there is one."""

    incoming: Incoming[Any]
    twin: str | None = None
    is_equal: bool = False
    needs_choice: bool = False


class Arrival(NamedTuple):
    """What became of one document. `remark` is whatever else the reader should know."""

    kind: Kind[Any]
    identity: str
    outcome: Outcome
    remark: str = ""


def is_plain_id(identity: str) -> bool:
    return bool(_PLAIN_ID.fullmatch(identity))


def why_unreadable(fault: InputError) -> str:
    """The end of a sentence about a document."""
    return fault.problem if fault.field == "text" or isinstance(fault, NewerVersionError) else f"is damaged ({fault})"


def match_all(store: Store, documents: Sequence[Incoming[Any]]) -> list[Match]:
    """Pairs each with what is here, by id or else by name. They are never compared with each other."""
    keys = {each.key for each in documents}
    namesakes = {kind: _by_name(store, kind, keys) for kind in {each.kind for each in documents}}
    return [_match(store, each, namesakes[each.kind]) for each in documents]


def _stem(data: Json) -> str:
    return _COPY_NUMBER.sub("", str(data.get("name", ""))).casefold()


def _by_name(store: Store, kind: Kind[Any], arriving: set[str]) -> dict[str, dict[str, Json]]:
    """Leaves out those that an arriving document claims by its id."""
    found: dict[str, dict[str, Json]] = {}
    for identity, value in store.all(kind).items():
        if kind.key(identity) not in arriving:
            data = kind.write(value)
            found.setdefault(_stem(data), {})[identity] = data
    return found


def _match(store: Store, incoming: Incoming[Any], by_name: dict[str, dict[str, Json]]) -> Match:
    kind, data = incoming.kind, incoming.kind.write(incoming.value)
    here = store.get(kind, incoming.identity)
    if here is not None and kind.write(here) == data:
        return Match(incoming, incoming.identity, is_equal=True)
    if incoming.is_only_one:
        # One without a name, such as the choice of character, is not worth a question.
        twin = None if store.text(incoming.key) is None else ""
        return Match(incoming, twin, needs_choice=here is not None and "name" in data)
    namesakes = by_name.get(_stem(data), {})
    # An earlier "Keep both" left an equal one, with a number after its name.
    equal = next((identity for identity, each in namesakes.items() if each | {"name": 0} == data | {"name": 0}), None)
    if equal is not None:
        del namesakes[equal]
        return Match(incoming, equal, is_equal=True)
    if "name" not in data or kind.noun.startswith("deleted "):
        return Match(incoming)
    if here is not None:
        return Match(incoming, incoming.identity, needs_choice=True)
    name = str(data["name"]).casefold()
    twin = next((identity for identity, each in namesakes.items() if str(each["name"]).casefold() == name), None)
    if twin is not None:
        del namesakes[twin]
    return Match(incoming, twin, needs_choice=twin is not None)


def admit_all(store: Store, matches: Sequence[Match], choices: Mapping[str, Choice]) -> list[Arrival]:
    """`choices` are by incoming key. Where one is missing, both versions are kept."""
    arrivals = [_admit(store, match, choices.get(match.incoming.key, "both")) for match in matches]
    moved = {
        (_game(arrival.kind), match.incoming.identity): arrival.identity
        for match, arrival in zip(matches, arrivals, strict=True)
        if arrival.identity not in ("", match.incoming.identity) and not arrival.kind.noun.startswith("deleted ")
    }
    for arrival in arrivals if moved else ():
        if arrival.outcome in ("added", "updated"):
            _relink(store, arrival, moved)
    return arrivals


def _admit(store: Store, match: Match, choice: Choice) -> Arrival:
    incoming, twin = match.incoming, match.twin
    kind = incoming.kind
    try:
        if twin is None:
            return Arrival(kind, _add(store, incoming), "added")
        if match.is_equal or choice == "mine":
            return Arrival(kind, twin, "present")
        if choice == "update":
            store.put(kind, incoming.value, twin)
            return Arrival(kind, twin, "updated")
        if incoming.is_only_one:
            return Arrival(kind, "", "left out", f"The {kind.noun} here was kept in place of the file's.")
        return _add_beside(store, incoming)
    except InputError as refused:
        name = kind.write(incoming.value).get("name") or kind.noun
        return Arrival(kind, "", "left out", f"“{name}” was left out. {refused.problem}")


def _add(store: Store, incoming: Incoming[Any]) -> str:
    """It keeps its id where that is free, since other documents may refer to it."""
    kind, identity = incoming.kind, incoming.identity
    keeps_id = incoming.is_only_one or is_plain_id(identity)
    return store.add(kind, incoming.value, identity if keeps_id else None, incoming.text)


def _add_beside(store: Store, incoming: Incoming[Any]) -> Arrival:
    kind, data = incoming.kind, incoming.kind.write(incoming.value)
    name = free_name(str(data["name"]), [str(kind.write(each).get("name")) for each in store.all(kind).values()])
    renamed = kind.opened({**data, "version": kind.version, "name": name})
    identity = _add(store, Incoming(kind, incoming.identity, renamed))
    return Arrival(kind, identity, "added", f"Both are kept: the new one is “{name}”.")


def _game(kind: Kind[Any]) -> str:
    return kind.name.partition(".")[0]


def _relink(store: Store, arrival: Arrival, moved: Mapping[tuple[str, str], str]) -> None:
    """Points a document at the ids that its characters have here: any field `character`, and a choice's `id`."""
    kind = arrival.kind

    def relinked(part: Any, is_reference: bool = False) -> Any:
        if isinstance(part, dict):
            return {name: relinked(each, name == "character") for name, each in part.items()}
        if isinstance(part, list):
            return [relinked(each, is_reference) for each in part]
        return moved.get((_game(kind), part), part) if is_reference and isinstance(part, str) else part

    data = from_json(store.text(kind.key(arrival.identity)) or "")
    changed = relinked(data)
    if kind.single and "id" in data:
        changed["id"] = relinked(data["id"], is_reference=True)
    if changed != data:
        store.put(kind, kind.parse(to_json(changed)), arrival.identity)
