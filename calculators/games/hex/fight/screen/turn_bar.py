"""Whose turn it is, and what they can do: the bar under the thumb."""

from calculators.games.hex.fight import combat, damage, turns
from calculators.games.hex.fight.model import Fight, Fighter
from calculators.games.hex.fight.screen.initiative import typed_initiative
from calculators.games.hex.fight.screen.panels import close, finish_turn, found, pick_actor
from calculators.games.hex.fight.sheets import load, save
from calculators.view.screens import Action, Content, Visit, button, does, tag
from calculators.view.screens.trackers import actions

_WON = {"party": "The party wins", "foes": "The foes win"}


def _named(fight: Fight, action: Action) -> list[Fighter]:
    return [found(fight, identity) for identity in action.values["ids"]]


def act_now(visit: Visit, action: Action) -> None:
    fight = load(visit)
    pick_actor(visit, fight, found(fight, action.values["id"]))
    close(visit, "dock", "fighter")
    visit.focus("turn")


def back_to_order(visit: Visit, action: Action) -> None:
    close(visit, "actor")


def hold(visit: Visit, action: Action) -> None:
    fight = load(visit)
    finish_turn(visit, turns.hold(fight, _named(fight, action)))


def end_turn(visit: Visit, action: Action) -> None:
    fight = load(visit)
    finish_turn(visit, turns.end_turn(fight, _named(fight, action)))


def total_defense(visit: Visit, action: Action) -> None:
    fight = load(visit)
    finish_turn(visit, turns.total_defense(visit.rules, fight, _named(fight, action)))


def soften(visit: Visit, action: Action) -> None:
    fight = load(visit)
    save(visit, damage.soften(visit.rules, fight, found(fight, action.values["id"])))


ACTIONS = actions(act_now, back_to_order, hold, end_turn, total_defense, soften)


def turn_bar(visit: Visit, fight: Fight, acting: Fighter | None) -> Content:
    rules = visit.rules
    prompt, choices = _prompt_and_choices(visit, fight, acting)
    if acting != turns.next_to_act(rules, fight):
        choices.append(_choice("Back", "back_to_order"))
    offers = [
        button(
            f"{target.name}: {rules.style_per_damage} Style for 1 less damage",
            does("soften", id=target.id),
            id=f"soften-{target.id}",
            class_="soften",
        )
        for target, _ in damage.softenable(rules, fight)
    ]
    return tag(
        "div",
        offers,
        tag("h2", fight.round > 0 and tag("small", f"Round {fight.round} "), prompt, id="turn", tabindex=-1),
        tag("div", choices, class_="buttons", id="turn-choices"),
        id="turn-bar",
    )


def _choice(label: str, action: str, class_: str | None = None, **values: object) -> Content:
    return button(label, does(action, **values), class_=class_, id=f"turn-{action}")


def _prompt_and_choices(visit: Visit, fight: Fight, acting: Fighter | None) -> tuple[str, list[Content]]:
    rules = visit.rules
    standing = turns.sides_standing(rules, fight)
    if fight.round and len(standing) < len({fighter.side for fighter in fight.fighters}):
        ending = [
            _choice("End the fight", "end_fight", "primary"),
            _choice("Next round", "next_round", after=fight.round),
        ]
        return _WON[standing[0]] if standing else "Nobody is left standing", ending
    if acting is None:
        is_holding = any(each.turn == "holding" for each in combat.standing(rules, fight.fighters))
        prompt = "Held actions: now or never" if is_holding else "Everyone has acted" if fight.round else "Ready"
        rolling = _choice(
            "Roll the rest" if any(typed_initiative(visit, fight).values()) else "Roll Initiative",
            "next_round",
            "primary",
            after=fight.round,
        )
        return prompt, [rolling, _choice("Real dice", "open_initiative")]
    together = turns.acting_with(rules, fight, acting)
    ids = [each.id for each in together]
    if acting.stunned:
        prompt = f"{turns.title(together)} {'is' if len(together) == 1 else 'are'} stunned"
        return prompt, [_choice("Lose the action", "end_turn", "primary", ids=ids)]
    offered = {"hold": "Hold", "total_defense": "Total Defense", "end_turn": "Other"}
    return f"{turns.title(together)} to act", [_choice(label, name, ids=ids) for name, label in offered.items()]
