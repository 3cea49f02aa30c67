"""One attack, from the pools to what it does."""

from fractions import Fraction
from itertools import compress
from typing import Annotated, NamedTuple

from calculators import (
    CHANCE,
    Choice,
    Explanation,
    Flag,
    Headline,
    Number,
    Result,
    Rulebook,
    Ruling,
    Stat,
    Stats,
    Step,
    Tone,
    Working,
    calculator,
    chart,
    from_rules,
    number,
)
from calculators.dice import Roller
from calculators.games.hex.calculators.damage import (
    EarlierNonlethal,
    TargetHealth,
    TargetStrength,
    TargetStun,
    Wounded,
    health_before,
    starting_health_note,
)
from calculators.games.hex.inputs import MOST_ATTRIBUTE, MOST_DICE, MOST_SIZE, MOST_SUCCESSES, Modifier, Style
from calculators.games.hex.mechanics import attacks, injuries
from calculators.games.hex.mechanics.attacks import DAMAGE_RULES, Attack
from calculators.games.hex.mechanics.attributes import size_modifier
from calculators.games.hex.mechanics.injuries import Health
from calculators.games.hex.throws import Side, additions, awaiting, dice_text, throw_both, throw_pool

_EFFECTS = {
    "stunned": "Stunned",
    "knocked_out": "Knocked out",
    "knocked_back": "Knocked back",
    "knocked_down": "Knocked down",
    "down": "Down from wounds",
    "dead": "Dead",
}


class Target(NamedTuple):
    rules: Rulebook
    stun: int
    strength: int
    health: Health
    lethal: bool

    def struck(self, damage: int) -> tuple[injuries.Blow, Health, injuries.State]:
        after = injuries.after_damage(self.rules, self.health, damage, self.lethal)
        return (
            injuries.blow(self.rules, damage, self.stun, self.strength),
            after,
            injuries.health_state(self.rules, after),
        )

    def effects(self, damage: int) -> tuple[bool, ...]:
        """In the order of _EFFECTS."""
        blow, _, state = self.struck(damage)
        return (
            blow.stunned,
            blow.knocked_out_minutes > 0,
            blow.knockback_ft > 0,
            blow.knocked_down,
            state != "conscious",
            state == "dead",
        )

    def tone(self, damage: int) -> Tone:
        blow, after, _ = self.struck(damage)
        if not damage:
            return "bad"
        return "good" if injuries.state(self.rules, after, blow.knocked_out_minutes) == "conscious" else "best"


@calculator("Attack", "The chance to hit, stun, knock out or kill, and the dice to settle it.", rule="combat#attacks")
def attack(
    rules: Rulebook,
    roller: Roller | None,
    *,
    skill: Annotated[int, Number("Skill rating", -MOST_SIZE, MOST_DICE)] = 6,
    weapon: Annotated[int, Number("Weapon rating", -MOST_SIZE, MOST_ATTRIBUTE)] = 3,
    modifier: Modifier = 0,
    style: Style = 0,
    defense: Annotated[int, Number("Defense", -MOST_SIZE, MOST_DICE, group="The target")] = 5,
    stun: TargetStun = 2,
    strength: TargetStrength = 3,
    health: TargetHealth = 4,
    range: Annotated[str, Choice("Range", from_rules("ranges"), rare=True)] = "within",
    visibility: Annotated[str, Choice("Visibility", from_rules("visibility"), rare=True)] = "clear",
    size: Annotated[int, Number("Your Size", -MOST_SIZE, MOST_SIZE, rare=True)] = 0,
    wound_penalty: Annotated[
        int, Number("Wound penalty", -MOST_ATTRIBUTE, MOST_ATTRIBUTE, hint="Your Health below 0", rare=True)
    ] = 0,
    total_attack: Annotated[bool, Flag("Total Attack", rare=True)] = False,
    lethal: Annotated[bool, Flag("Lethal weapon", rare=True)] = True,
    damage_rule: Annotated[str, Choice("Damage rule", DAMAGE_RULES, rare=True)] = from_rules("damage_rule"),
    cover: Annotated[str, Choice("Cover", from_rules("cover"), group="The target", rare=True)] = "none",
    total_defense: Annotated[bool, Flag("Total Defense", group="The target", rare=True)] = False,
    earlier_attackers: Annotated[
        int, Number("Earlier attackers", 0, MOST_ATTRIBUTE, hint="This round", group="The target", rare=True)
    ] = 0,
    lost_active_defense: Annotated[
        int,
        Number("Active Defense lost", 0, MOST_ATTRIBUTE, hint="As after a Total Attack", group="The target", rare=True),
    ] = 0,
    nonlethal_taken: EarlierNonlethal = 0,
    wounded: Wounded = False,
    successes: Annotated[int | None, Number("Attack successes", 0, MOST_SUCCESSES, real_dice=True)] = None,
    defense_successes: Annotated[int | None, Number("Defense successes", 0, MOST_SUCCESSES, real_dice=True)] = None,
) -> Result:
    # People write a penalty with or without its minus.
    circumstances = attacks.Circumstances(modifier, style, range, visibility, -abs(wound_penalty), total_attack)
    pool = attacks.attack_pool(skill, weapon, size, damage_rule) + circumstances.dice(rules)
    guard = attacks.defense_pool(
        rules,
        defense,
        cover=attacks.cover_dice(rules, cover),
        total_defense=total_defense,
        earlier_attackers=earlier_attackers,
        lost_active=lost_active_defense,
    )
    strike = Attack(pool, guard, weapon, damage_rule)
    target = Target(rules, stun, strength, health_before(health, nonlethal_taken, wounded), lethal)
    excess = strike.excess_odds()
    harm = excess.map(strike.damage)
    outcomes = harm.bands(target.effects)
    happens = zip(*outcomes, strict=True)
    values = {"pool": pool, "hit": excess.at_least(1), "mean_damage": harm.mean()} | {
        name: Fraction(sum(compress(outcomes.values(), each)), harm.total)
        for name, each in zip(_EFFECTS, happens, strict=True)
    }

    def explain() -> Explanation:
        against = dice_text(guard) if strike.defense_is_rolled else f"Defense {max(guard, 0)}"
        yield Headline("hit", f"to hit, with {dice_text(pool)} against {against}", CHANCE)
        yield from starting_health_note(rules, target.health)
        yield Stats(
            [
                Stat("pool", "Attack pool"),
                Stat("mean_damage", "Mean damage"),
                *(Stat(name, label, CHANCE) for name, label in _EFFECTS.items()),
            ]
        )
        yield chart("Damage dealt", harm, target.tone)
        own = (
            (attacks.weapon_dice(weapon, damage_rule), "for the weapon", "combat#attacks"),
            (size_modifier(size), "for your Size", "size"),
        )
        changed = f", or {max(guard, 0)} as things stand" if max(guard, 0) != defense else ""
        weapon_part = f", plus the weapon's {number(weapon)}" if damage_rule == "flat" else ""
        yield Working(
            [
                Step(f"Skill rating {number(skill)}", "combat#attacks"),
                *additions(*own, *circumstances.modifiers(rules)),
                Step(
                    f"Defense {number(defense)}{changed}; {'rolled' if strike.defense_is_rolled else 'not rolled'}",
                    "combat#defending",
                ),
                Step(f"Damage is the successes over the Defense{weapon_part}", "rulings#three-damage-rules"),
            ]
        )

    return Result(values, explain, _ruling(strike, target, roller, successes, defense_successes))


def _ruling(
    strike: Attack, target: Target, roller: Roller | None, shown: int | None, defense_shown: int | None
) -> Ruling | None:
    if strike.defense_is_rolled:
        defender = Side("Defense", strike.defense, defense_shown, "defense_successes")
        mine, theirs = throw_both(roller, Side("Attack", strike.pool, shown), defender)
    else:
        mine, theirs = throw_pool(roller, "Attack", strike.pool, shown), None
    if mine is None or (theirs is None and strike.defense_is_rolled):
        return awaiting(mine, theirs)
    excess = strike.excess(mine.successes, theirs.successes if theirs else 0)
    damage = strike.damage(excess)
    tone = target.tone(damage)
    if excess > 0:
        blow, after, state = target.struck(damage)
        text = f"{injuries.describe_blow(damage, blow, state)}. Health {number(after.current)}."
    elif strike.fails_critically(mine.successes):
        text, tone = "Critical failure: a miss, with no successes at all.", "worst"
    else:
        text = "A miss: a tie does no damage." if excess == 0 and strike.pool > 0 else "A miss."
    outcome = {"hit": excess > 0, "mean_damage": damage} | dict(zip(_EFFECTS, target.effects(damage), strict=True))
    return Ruling(text, tone, [each.throw for each in (mine, theirs) if each], outcome)
