"""The rolls on a sheet: which calculator each opens, and with what."""

from collections.abc import Iterator, Mapping
from functools import partial
from typing import Any

from calculators import Choice, Flag, Number, number
from calculators.games.hex.characters.model import CHARACTER, Skill, Weapon
from calculators.games.hex.characters.ratings import Part, Rating, Ratings, bonuses_text, family
from calculators.games.hex.characters.teams import Test, rating_for
from calculators.games.hex.inputs import MOST_RATING
from calculators.games.hex.mechanics.attributes import DEFENSES
from calculators.games.hex.mechanics.pools import average_text
from calculators.games.hex.mechanics.skills import skill_pool
from calculators.games.hex.throws import dice_text
from calculators.view.screens import Ask, FollowUp, Roll, Visit, element_id

# These are rolled against no difficulty, take no wound penalty, and cannot fail critically.
_ONLY_COUNTED = ("initiative", "defense", *DEFENSES)
_ACTIONS = {"roll": "Simple", "opposed": "Opposed", "extended": "Extended"}
_MORE = "More ways to roll"
_SPENDS_STYLE = {"style": "style"}


def rating_roll(ratings: Ratings, key: str, shown: int) -> Roll:
    """For an attribute, or anything else that is no skill. The sheet shows its figure, which may not be its pool."""
    return _roll(ratings, Test(rating=key))._replace(shown=number(shown), aside="")


def skill_rolls(ratings: Ratings) -> Iterator[Roll]:
    for skill in sorted(ratings.character.skills, key=lambda each: ratings.title(each.name).casefold()):
        yield _roll(ratings, Test(skill=skill.name))._replace(detail=_source(ratings, skill))
        for each in skill.specializations:
            yield _roll(ratings, Test("", skill.name, each.name))._replace(sublabel=each.name or "Unnamed")


def _source(ratings: Ratings, skill: Skill) -> str:
    if skill.printed is not None:
        return "as printed"
    key = ratings.base_attribute(skill)
    return (
        f"{ratings.rules.attributes[key].short} {ratings.primary[key]} + {skill.levels}" if key and skill.levels else ""
    )


def untrained_rolls(ratings: Ratings) -> Iterator[Roll]:
    for name, row in sorted(ratings.rules.skills.items(), key=lambda each: each[1].name.casefold()):
        kin = [skill.name for skill in ratings.character.skills if family(skill.name) == name]
        if not kin and not row.specialized:
            yield _roll(ratings, Test(skill=name))
        elif row.specialized and name not in kin and any(map(ratings.trained, kin)):
            yield _roll(ratings, Test(skill=name, related=True))._replace(detail="a related discipline")


def _roll(ratings: Ratings, test: Test) -> Roll:
    label, rating = test.title(ratings.rules), rating_for(ratings, test)
    if rating is None:
        return Roll(label, aside="No roll")
    query = {name: "yes" if name == "related" else value for name, value in test._asdict().items() if value}
    average = f"({average_text(ratings.rules, rating.total)})"
    roll = Roll(label, shown=number(rating.total), aside=average, key=test.key, query=query)
    if test.rating in _ONLY_COUNTED:
        counted = roll._replace(calculator="hex.successes", inputs={"pool": rating.total})
        return counted._replace(refine=lambda ask: _with_pool(counted, rating))
    inputs = {"pool": rating.total + ratings.wounds.dice, "style_left": ratings.character.style}
    roll = roll._replace(calculator="hex.roll", inputs=inputs, spends=_SPENDS_STYLE)
    return roll._replace(refine=partial(_task, test, ratings, roll, rating))


def _with_pool(roll: Roll, pool: Rating) -> Roll:
    return roll._replace(shown=dice_text(pool.total), parts=pool.parts)


def _task(test: Test, ratings: Ratings, roll: Roll, pool: Rating, ask: Ask) -> Roll:
    actions = {"influence": "On an attitude", **_ACTIONS} if test.rating == "influence" else _ACTIONS
    action = ask("action", Choice("Action", actions, group=_MORE), next(iter(actions)))
    if action == "influence":
        return _influence(ratings, roll, pool, ask)
    modifier = 0 if action == "roll" else ask("modifier", Number("Modifier", -MOST_RATING, MOST_RATING, group=_MORE), 0)
    pool = _with_synergy(ratings, test, pool, ask).plus(Part("modifier", modifier), ratings.wounds)
    if action != "roll":
        roll = Roll(roll.label, f"hex.{action}")
    return _with_pool(roll._replace(inputs={**roll.inputs, "pool": pool.total}), pool)


def _with_synergy(ratings: Ratings, test: Test, pool: Rating, ask: Ask) -> Rating:
    others = {}
    for name in (skill.name for skill in ratings.character.skills if test.skill and skill.name != test.skill):
        rating = ratings.trained(name)
        applies = Flag(f"Synergy with {ratings.title(name)} {rating}", group=_MORE)
        if rating >= ratings.rules.synergy_rating and ask(element_id("synergy", name), applies, False):
            others[name] = rating
    own = rating_for(ratings, test._replace(specialization=""))
    led = skill_pool(ratings.rules, own.total if own else None, synergy=list(others.values()))
    if led is None or not others:
        return pool
    if led.leader == "synergy":
        leader = ratings.title(max(others, key=others.__getitem__))
        pool = Rating((Part(f"{leader}, which is higher and so leads", led.rating),))
    return pool.plus(Part("synergy", led.synergy))


def _influence(ratings: Ratings, roll: Roll, pool: Rating, ask: Ask) -> Roll:
    """Against a saved character outside the party, it starts from their attitude, and offers to move it."""
    inputs: dict[str, object] = {"charisma": ratings.primary["charisma"], "diplomacy": ratings.trained("Diplomacy")}
    starts = {"modifier": ratings.bonus("influence") + ratings.wounds.dice}
    roll = _with_pool(
        roll._replace(calculator="hex.influence", inputs=inputs, starts=starts), pool.plus(ratings.wounds)
    )
    saved = ask.visit.store.all(CHARACTER).items()
    others = {key: each for key, each in saved if not each.in_party and key != ask.visit.query.get("id")}
    names = dict(sorted(((key, each.title) for key, each in others.items()), key=lambda pair: pair[1].casefold()))
    identity = ask("target", Choice("Talking to", {"": "Someone else", **names}), "") if others else ""
    if not identity:
        return roll
    target, attitudes = others[identity], ratings.rules.attitudes
    inputs["willpower"] = Ratings(ratings.rules, target).primary["willpower"]
    if target.attitude in attitudes:
        inputs["attitude"] = target.attitude

    def follow_up(outcome: Mapping[str, Any]) -> FollowUp | None:
        def move(visit: Visit) -> None:
            visit.store.put(CHARACTER, target._replace(attitude=outcome["attitude"]), identity)

        label = f"Make {target.title} {attitudes[outcome['attitude']].name}"
        return FollowUp(label, move) if outcome["attitude"] != target.attitude else None

    return roll._replace(follow_up=follow_up)


def shots_key(weapon: Weapon) -> str:
    return f"shots of {weapon.id}"


def attack_roll(ratings: Ratings, weapon: Weapon) -> Roll:
    rules, pool = ratings.rules, ratings.attack(weapon)
    harm = f"{number(weapon.rating)} {'lethal' if weapon.lethal else 'non-lethal'}"
    inputs = {
        "skill": ratings.attack_skill(weapon).total,
        "weapon": weapon.rating,
        "size": ratings.size,
        "lethal": weapon.lethal,
        "wound_penalty": ratings.wounds.dice,
        "damage_rule": rules.damage_rule,
    }
    roll = Roll(
        weapon.title,
        "hex.attack",
        inputs,
        shown=number(pool.total),
        detail=", ".join(filter(None, (harm, bonuses_text(rules, weapon.bonuses)))),
        aside=f"({average_text(rules, pool.total)})",
        spends=_SPENDS_STYLE,
        uses="" if weapon.shots is None else shots_key(weapon),
        query={"weapon": weapon.id},
    )
    return roll._replace(refine=lambda ask: _with_pool(roll, pool.plus(ratings.wounds)))
