"""Importing a file, which may wait for the reader's choices."""

from collections import Counter
from collections.abc import Sequence

from calculators.core.wording import counted, listed
from calculators.documents.files import Contents, decoded, read_file
from calculators.documents.importing import Arrival, Choice, Match, Outcome, admit_all, match_all
from calculators.view.html import Content, Html, tag
from calculators.view.screens.updating import update_offer
from calculators.view.screens.visit import PENDING_IMPORT, Action, Visit, refusal
from calculators.view.screens.widgets import button, does

_MOST_OFFERS = 20


def import_file(visit: Visit, action: Action) -> None:
    """Imports an export or a backup as one step of undo, first asking about each document that differs here."""
    text = decoded(action.file.content) if action.file else action.values["text"]
    _import(visit, text, {})


def decide(visit: Visit, action: Action) -> None:
    """Answers the offer for one `key`, or with none for all that are left."""
    pending = visit.scratch.pop(PENDING_IMPORT, None)
    if pending is None:
        raise refusal("That import is over. Choose the file again.")
    choice, key = action.values["choice"], action.values.get("key")
    if choice == "cancel":
        visit.say("Nothing was imported.")
    elif key:
        _import(visit, pending["text"], pending["choices"] | {key: choice})
    else:
        _import(visit, pending["text"], pending["choices"], otherwise=choice)


def _import(visit: Visit, text: str, choices: dict[str, Choice], otherwise: Choice | None = None) -> None:
    contents = _contents(visit, text)
    matches = match_all(visit.store, contents.documents)
    undecided = [match.incoming.key for match in _undecided(matches, choices)]
    if undecided and not otherwise:
        visit.scratch[PENDING_IMPORT] = {"text": text, "choices": choices}
        visit.focus("import-offer")
        return
    arrivals = admit_all(visit.store, matches, choices | dict.fromkeys(undecided, otherwise or "both"))
    visit.did(f"importing {_things(arrivals, 'added', 'updated')}")
    visit.say("\n".join([_summary(arrivals), *(each.remark for each in arrivals if each.remark), *contents.left_out]))


def _contents(visit: Visit, text: str) -> Contents:
    return read_file(text, visit.kind_named)


def _undecided(matches: Sequence[Match], choices: dict[str, Choice]) -> list[Match]:
    return [match for match in matches if match.needs_choice and match.incoming.key not in choices]


def _things(arrivals: Sequence[Arrival], *outcomes: Outcome) -> str:
    kinds = [each.kind for each in arrivals if each.outcome in outcomes]
    amounts = Counter(kind.noun for kind in kinds if not kind.single)
    singles = dict.fromkeys(f"the {kind.noun}" for kind in kinds if kind.single)
    return listed([*(counted(amount, noun) for noun, amount in amounts.items()), *singles])


def _summary(arrivals: Sequence[Arrival]) -> str:
    added, updated = _things(arrivals, "added"), _things(arrivals, "updated")
    present = sum(each.outcome == "present" and not each.kind.single for each in arrivals)
    sentences = (
        added and f"Imported {added}.",
        updated and f"Updated {updated}.",
        "" if added or updated else "Nothing new was imported.",
        f"{present} {'was' if present == 1 else 'were'} here already." if present else "",
    )
    return " ".join(filter(None, sentences))


def import_offer(visit: Visit) -> Content:
    """Stands in for the screen while an import waits for the reader's choices."""
    pending = visit.scratch[PENDING_IMPORT]
    matches = _undecided(match_all(visit.store, _contents(visit, pending["text"]).documents), pending["choices"])

    def offer(match: Match) -> Html:
        return update_offer(visit, match, lambda choice: does("import_choice", choice=choice, key=match.incoming.key))

    labels = {"update": f"Update all {len(matches):,}", "both": "Keep both of each", "mine": "Keep all of mine"}
    for_all = [button(label, does("import_choice", choice=choice)) for choice, label in labels.items()]
    cancel = button("Cancel", does("import_choice", choice="cancel"), class_="quiet")
    unshown = len(matches) - _MOST_OFFERS
    return (
        tag("header", tag("h2", "Import", id="import-offer", tabindex=-1), cancel, class_="screen-head"),
        tag("p", "The file differs from what you have. Nothing changes until you choose, and Undo takes it back."),
        len(matches) != 1 and tag("div", for_all, class_="buttons"),
        [offer(match) for match in matches[:_MOST_OFFERS]],
        unshown > 0 and tag("p", f"And {unshown:,} more."),
    )
