"""Adding fighters to the fight, saved or pasted."""

from collections.abc import Sequence

from calculators import Choice, Flag, Rulebook, counted
from calculators.dice import Roller
from calculators.games.hex.characters.model import CHARACTER, Character
from calculators.games.hex.fight import lineup
from calculators.games.hex.fight.model import SIDES, Entrant, Fight
from calculators.games.hex.fight.screen import panels, picking
from calculators.games.hex.fight.sheets import load, party_of, save
from calculators.view.controls import field_groups
from calculators.view.screens import Action, Content, Field, Visit, button, does, form, refusal, tag
from calculators.view.screens.trackers import actions

_SAVED_FORM = "add-saved"


def _fields(rules: Rulebook) -> dict[str, Field]:
    return {
        "text": picking.text_field(rules),
        "side": Choice("Side", SIDES).bound("side", "foes", rules),
        "copies": picking.copies_field(rules, "How many of a creature"),
        "is_group": Flag("Copies act as one group").bound("is_group", True, rules),
    }


def _present(fight: Fight) -> set[str]:
    return {fighter.character for fighter in fight.fighters if fighter.follows_sheet}


def absent_party(visit: Visit, fight: Fight) -> list[str]:
    present = _present(fight)
    return [identity for identity in party_of(visit) if identity not in present]


def _join(visit: Visit, fight: Fight, entrants: Sequence[Entrant]) -> None:
    save(visit, lineup.join(visit.rules, fight, entrants, Roller()))
    visit.scratch["adding"] = True


def add_party(visit: Visit, action: Action) -> None:
    fight = load(visit)
    party = [picking.picked_entrant(visit, identity, "party") for identity in absent_party(visit, fight)]
    if not party:
        raise refusal("The whole party is in the fight.")
    _join(visit, fight, party)


def choose_copies(visit: Visit, action: Action) -> None:
    fields = _fields(visit.rules)
    visit.scratch["copies"] = {name: action.read(fields[name]) for name in ("copies", "is_group")}


def add_saved(visit: Visit, action: Action) -> None:
    """The number chosen is for this creature alone, and goes back to one."""
    chosen = visit.scratch.pop("copies", {})
    entrant = picking.picked_entrant(visit, action.values["saved"], action.values["side"], chosen.get("copies", 1))
    _join(visit, load(visit), [entrant._replace(is_group=chosen.get("is_group", True))])


def add_pasted(visit: Visit, action: Action) -> None:
    fields = _fields(visit.rules)
    entrants = picking.pasted_entrants(visit, action, action.read(fields["side"]))
    _join(visit, load(visit), [each._replace(is_group=action.read(fields["is_group"])) for each in entrants])


def open_adding(visit: Visit, action: Action) -> None:
    panels.close(visit, "dock", "fighter", "paste notices")
    visit.scratch["adding"] = True
    visit.focus("add-fighters")


def close_adding(visit: Visit, action: Action) -> None:
    panels.close(visit, "adding", "paste notices")
    visit.focus("turn")


ACTIONS = actions(add_party, choose_copies, add_saved, add_pasted, open_adding, close_adding)


def adding_panel(visit: Visit, fight: Fight) -> Content:
    """It stays open for as long as a fight that has not begun lacks a side."""
    # This also reads every saved character as the page opens, so that no later tap waits for them.
    absent = absent_party(visit, fight)
    lacks_a_side = not fight.round and not all(map(fight.on_side, SIDES))
    if not (lacks_a_side or visit.scratch.get("adding")):
        return None
    fields = _fields(visit.rules)
    pasting = [fields[name] for name in ("text", "side", "is_group")]
    return tag(
        "section",
        tag(
            "header",
            tag("h2", "Add fighters", id="add-fighters", tabindex=-1),
            not lacks_a_side and button("Done", does("close_adding")),
            class_="screen-head",
        ),
        picking.paste_notices(visit),
        bool(absent)
        and button(f"Add the party: {counted(len(absent), 'character')}", does("add_party"), class_="primary"),
        _saved(visit, fight, fields),
        form(
            does("add_pasted"),
            field_groups(pasting, {}, "add_pasted"),
            tag("div", tag("button", "Add these", class_="primary"), class_="buttons"),
            id="add_pasted",
        ),
        class_="panel",
        id="adding",
    )


def _saved(visit: Visit, fight: Fight, fields: dict[str, Field]) -> Content:
    def buttons(identity: str, character: Character) -> Content:
        return [
            button(
                name,
                does("add_saved", saved=identity, side=side),
                aria_label=f"Add {character.title} to the {name.lower()}",
            )
            for side, name in SIDES.items()
        ]

    present = _present(fight)
    others = {identity: each for identity, each in visit.store.all(CHARACTER).items() if identity not in present}
    if not others:
        return None
    counting = field_groups([fields["copies"], fields["is_group"]], visit.scratch.get("copies", {}), _SAVED_FORM)
    has_creatures = any(each.creature for each in others.values())
    return (
        has_creatures and form(does("choose_copies"), counting, live=True, id=_SAVED_FORM),
        picking.saved_fighters(visit, others, buttons),
    )
