"""Blows and healing in a fight, and Style spent to soften a blow."""

from collections.abc import Iterable

from calculators import InputError, Rulebook, number
from calculators.documents.records import attributes_of
from calculators.games.hex.fight import combat
from calculators.games.hex.fight.model import Blow, Condition, Fight, Fighter, Hit
from calculators.games.hex.mechanics import injuries


def _condition(fighter: Fighter) -> Condition:
    return Condition(**{name: getattr(fighter, name) for name in attributes_of(Condition)})


def _after(rules: Rulebook, target: Fighter, blows: Iterable[Blow]) -> Fighter:
    for blow in blows:
        target = combat.struck(rules, target, blow.damage, blow.lethal)
    return target


def _outcome(rules: Rulebook, after: Fighter, blow: Blow) -> str:
    """As in "4 damage: stunned. Health 2."."""
    effects = combat.blow(rules, after, blow.damage)
    told = injuries.describe_blow(blow.damage, effects, injuries.health_state(rules, after.health))
    if not blow.lethal:
        told = told.replace("damage", "non-lethal damage", 1)
    return f"{told}. Health {number(after.health_now)}."


def standing_of(rules: Rulebook, fighter: Fighter) -> str:
    """As in "Mina: Health 2, stunned."."""
    state = injuries.describe_state(rules, fighter.health, fighter.knocked_out_minutes).lower()
    if combat.is_standing(rules, fighter):
        state = "stunned" if fighter.stunned else ""
    return f"{fighter.name}: Health {number(fighter.health_now)}{state and ', '}{state}."


def hurt(rules: Rulebook, fight: Fight, target: Fighter, blow: Blow, opening: str) -> Fight:
    """Lands one blow, and adds it to the fight's `last_hits`."""
    after = _after(rules, target, [blow])
    hits = {hit.target: hit for hit in fight.last_hits}
    hit = hits.get(target.id) or Hit(target.id, _condition(target))
    hits[target.id] = hit._replace(blows=(*hit.blows, blow))
    return fight.changed(after).logged(f"{opening} {_outcome(rules, after, blow)}", hits.values())


def take_blow(rules: Rulebook, fight: Fight, target: Fighter, blow: Blow) -> Fight:
    """A blow from outside the fight, such as a fall."""
    return hurt(rules, fight._replace(last_hits=()), target, blow, f"{target.name} takes a blow.")


def softenable(rules: Rulebook, fight: Fight) -> list[tuple[Fighter, Hit]]:
    """Those whom the last step hurt, and who have the Style to take a point off it."""
    found = []
    for hit in fight.last_hits:
        target = fight.find(hit.target)
        if target and target.style >= rules.style_per_damage and any(blow.damage for blow in hit.blows):
            # Their sheet may have healed or woken them since.
            replayed = _after(rules, target._replace(**hit.before._asdict()), hit.blows)
            if _condition(replayed) == _condition(target):
                found.append((target, hit))
    return found


def soften(rules: Rulebook, fight: Fight, target: Fighter) -> Fight:
    """The blows land again with the heaviest one point lighter, so that a stun or a knockout can go too."""
    hit = next((hit for each, hit in softenable(rules, fight) if each.id == target.id), None)
    if hit is None:
        raise InputError("", "There is no blow that Style can soften.")
    cost, blows = rules.style_per_damage, list(hit.blows)
    heaviest = blows.index(max(blows, key=lambda blow: blow.damage))
    blows[heaviest] = blows[heaviest]._replace(damage=injuries.damage_after_style(rules, blows[heaviest].damage, cost))
    after = _after(rules, target._replace(**hit.before._asdict(), style=target.style - cost), blows)
    outcome = _outcome(rules, after, blows[0]) if len(blows) == 1 else standing_of(rules, after)
    hits = [hit._replace(blows=tuple(blows)) if each is hit else each for each in fight.last_hits]
    return fight.changed(after).logged(f"{target.name} spends {cost} Style. {outcome}", hits)


def change_health(rules: Rulebook, fight: Fight, fighter: Fighter, points: int) -> Fight:
    """Heals, or takes off lethal damage. It is no blow, so there is no stun and no knockback."""
    if points > 0:
        health = injuries.after_healing(fighter.health, fighter.full_health, points)
    else:
        health = injuries.after_damage(rules, fighter.health, -points, lethal=True)
    if health == fighter.health:
        raise InputError("", f"{fighter.name} is at full Health.")
    after = fighter.with_health(health)
    state = combat.state(rules, after)
    news = f": {state}" if state != combat.state(rules, fighter) else ""
    line = f"{fighter.name} goes from Health {number(fighter.health_now)} to {number(after.health_now)}{news}."
    return fight.changed(after).logged(line)
