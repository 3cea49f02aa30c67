"""The fight's record: its name and notes, the dice of the last attack, and the log."""

from collections.abc import Sequence

from calculators import Face, Ruling, Throw
from calculators.games.hex.fight.model import Fight
from calculators.view.answer import ruling_html
from calculators.view.screens import Content, Visit, tag
from calculators.view.screens.trackers import log_list

_MOST_THROWS_KEPT = 12
_MOST_THROWS_UNFOLDED = 2


def _last_step(fight: Fight) -> list[object]:
    """Its number alone would also fit whatever is done in its place after Undo."""
    return [fight.steps, fight.log[-1].text]


def keep_last_roll(visit: Visit, fight: Fight, throws: Sequence[Throw]) -> None:
    """They are shown until the fight moves on."""
    visit.scratch["last roll"] = _last_step(fight), throws[:_MOST_THROWS_KEPT], len(throws)


def _last_roll(visit: Visit, fight: Fight) -> Content:
    step, kept, count = visit.scratch.get("last roll") or (None, [], 0)
    if step != _last_step(fight) or not kept:
        return None
    throws = [Throw(label, [Face(*face) for face in faces], total) for label, faces, total in kept]
    if count <= _MOST_THROWS_UNFOLDED:
        return ruling_html(Ruling("The last roll", "", throws))
    # A group's dice would push the log off the screen.
    dice = ruling_html(Ruling(f"The first {len(kept)} of {count}" if count > len(kept) else "In order", "", throws))
    return tag("details", tag("summary", "The last rolls"), dice, id="last-rolls")


def record(visit: Visit, fight: Fight) -> Content:
    return bool(fight.log) and tag(
        "section",
        tag("h2", fight.name or "Log"),
        fight.notes and tag("p", fight.notes, class_="fight-notes"),
        _last_roll(visit, fight),
        log_list(visit, fight.log),
        id="fight-log",
    )
