"""The attack panel: its odds and working, its options, and chips for what real dice showed."""

from collections.abc import Sequence

from calculators import number, percent, signed
from calculators.games.hex.fight import attacking, combat, turns
from calculators.games.hex.fight.attacking import Plan
from calculators.games.hex.fight.model import Fighter
from calculators.games.hex.fight.screen.attack_form import AttackForm
from calculators.games.hex.mechanics.attacks import Modifier
from calculators.games.hex.throws import dice_text
from calculators.view.controls import field_groups
from calculators.view.screens import Content, button, does, form, tag

_FORM = "attack-form"
_MOST_CHIPS = 30
_MOST_TARGETS_EXPLAINED = 4


def attack_panel(attack: AttackForm) -> Content:
    plan = attack.plan()
    leader, weapon = plan.attackers[0], combat.wielded(plan.attackers[0])
    title = turns.says(plan.attackers, "attacks", "attack").removesuffix(".")
    usual = {"weapon": len(leader.weapons) > 1 or weapon.shots is not None, "attackers": len(attack.able) > 1}
    folded = {
        "total_attack": True,
        "style": attack.is_alone and leader.style,
        "defense_style": attack.is_alone and len(plan.targets) == 1 and plan.targets[0].style,
        "modifier": True,
        "defense_modifier": True,
        "shots": weapon.shots is not None,
    } | dict.fromkeys(("range", "light", "cover"), True)
    options = (
        _controls(attack, [name for name, is_shown in usual.items() if is_shown]),
        tag(
            "details",
            tag("summary", "Total Attack, Style, range, cover"),
            _controls(attack, [name for name, is_shown in folded.items() if is_shown]),
            id="attack-options",
        ),
        [_real_dice(attack, name, dice) for name, dice in attack.real_pools().items()],
    )
    is_empty = weapon.can_reload and not weapon.can_fire(plan.options.shots)
    return form(
        does("adjust"),
        tag("h2", f"{title} {turns.title(plan.targets)}", id="attack-title"),
        tag("div", [_odds(attack, plan, each) for each in plan.targets[:_MOST_TARGETS_EXPLAINED]], role="status"),
        _working(attack, plan),
        tag("div", options, class_="options"),
        tag(
            "div",
            button("Cancel", does("close_dock")),
            button("Reload", does("reload_to_attack"), id="attack-roll", class_="primary")
            if is_empty
            else button(_roll_label(attack), does("roll"), id="attack-roll", class_="primary"),
            class_="buttons",
        ),
        live=True,
        id=_FORM,
        class_="panel",
        aria_labelledby="attack-title",
    )


def _controls(attack: AttackForm, names: Sequence[str]) -> Content:
    return field_groups([attack.fields[name] for name in names], attack.chosen, _FORM)


def _odds(attack: AttackForm, plan: Plan, target: Fighter) -> Content:
    """For a group, those of its first attack."""
    rules = attack.rules
    strike = attacking.aimed(rules, attack.fight, plan.attackers[0], target, plan.options)
    against = dice_text(strike.defense) if strike.defense_is_rolled else f"Defense {number(strike.defense)}"
    odds = f"{percent(strike.excess_odds().at_least(1))} to hit"
    if not attack.is_alone:
        odds += " at first"
    elif combat.is_standing(rules, target):
        odds += f", {percent(strike.damage_odds().chance(lambda damage: combat.fells(rules, target, damage)))} to fell"
    whom = f"{target.name}: " if len(plan.targets) > 1 else ""
    return tag("p", whom, tag("b", f"{dice_text(strike.pool)} against {against}"), f": {odds}")


def _working(attack: AttackForm, plan: Plan) -> Content:
    """Why the pools are not the figures that the rows show."""
    rules, leader = attack.rules, plan.attackers[0]
    sums = {combat.wielded(leader).name: combat.attack_modifiers(rules, leader, plan.options)}
    for target in plan.targets[:_MOST_TARGETS_EXPLAINED]:
        label = f"{target.name + ': ' if len(plan.targets) > 1 else ''}Defense {number(target.defense)}"
        earlier = combat.earlier_attackers(leader, target)
        sums[label] = combat.defense_modifiers(
            rules, turns.defending(rules, attack.fight, target), earlier, plan.options
        )
    return [tag("p", _sum_text(label, parts), class_="faint") for label, parts in sums.items() if parts]


def _sum_text(label: str, modifiers: Sequence[Modifier]) -> str:
    return ", ".join([label, *(f"{signed(each.dice)} {each.reason}" for each in modifiers)])


def _real_dice(attack: AttackForm, name: str, dice: int) -> Content:
    if dice > _MOST_CHIPS:
        return _controls(attack, [name])
    label, chosen = attack.fields[name].label, attack.chosen[name]
    chips = [
        # Tapping the lit one again takes it back.
        button(
            count,
            does("real_dice", **{name: "" if count == chosen else count}),
            aria_pressed=str(count == chosen).lower(),
        )
        for count in range(max(dice, 0) + 1)
    ]
    return tag(
        "div", tag("small", f"Real dice: {label}"), tag("div", chips), class_="counts", role="group", aria_label=label
    )


def _roll_label(attack: AttackForm) -> str:
    known = [attack.chosen[name] is not None for name in attack.real_pools()]
    if not any(known):
        return "Roll"
    return "Apply" if all(known) else "Roll the rest"
