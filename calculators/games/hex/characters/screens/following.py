"""The rules pages, with the chosen character's numbers."""

from collections.abc import Iterable, Iterator

from calculators import Rulebook, listed, number, percent, signed
from calculators.games.hex.characters.model import Character
from calculators.games.hex.characters.ratings import Part, Ratings
from calculators.games.hex.mechanics.attributes import bonuses_counted_in, secondary_attributes
from calculators.games.hex.mechanics.pools import Task
from calculators.games.hex.mechanics.skills import skill_rating
from calculators.view.screens import Mark, Start


def follow(rules: Rulebook, character: Character) -> Iterator[Start | Mark]:
    ratings = Ratings(rules, character)
    yield Mark("sizes", ratings.size)
    yield Mark("move", ratings.secondary("move").total)
    for roll in ("courage", "reason"):
        pool, table = ratings.attribute_roll(roll).plus(ratings.wounds).total, f"{roll}_difficulties"
        yield from (Mark(table, key, percent(Task(pool, int(key)).chance())) for key in rules[table])
    yield from _starts(ratings)


def _itemised(parts: Iterable[Part]) -> str:
    return listed(f"{signed(part.dice)} ({part.label})" for part in parts if part.dice)


def _starts(ratings: Ratings) -> Iterator[Start]:
    primary, health, wounds = ratings.primary, ratings.health, ratings.wounds
    yield _stats(ratings)
    yield Start("hex.size", {"size": ratings.size})
    yield Start("hex.move", {"move": ratings.secondary("move").total})
    yield Start("hex.initiative", {"initiative": ratings.secondary("initiative").total})
    sources = {
        "influence": {"charisma": primary["charisma"], "diplomacy": ratings.trained("Diplomacy")},
        "reason": {"intelligence": primary["intelligence"], "investigation": ratings.trained("Investigation")},
        "courage": {"willpower": primary["willpower"]},
    }
    for roll, inputs in sources.items():
        parts = _itemised([*ratings.bonuses(roll), wounds])
        remark = parts and f"The modifier starts from {parts}."
        yield Start(f"hex.{roll}", {**inputs, "modifier": ratings.bonus(roll) + wounds.dice}, remark=remark)
    target = {"stun": ratings.secondary("stun").total, "strength": primary["strength"], "health": health.current}
    yield Start("hex.damage", {**target, "nonlethal_taken": health.nonlethal, "wounded": health.wounded})
    yield from _fighting(ratings)
    yield from _best_skill(ratings)


def _health_left(ratings: Ratings) -> str:
    return f"The sheet has {number(ratings.health.current)} of {number(ratings.secondary('health').total)}."


def _stats(ratings: Ratings) -> Start:
    athletics = ratings.trained("Athletics")
    plain = secondary_attributes(ratings.primary, ratings.size, athletics)
    # Taken as a difference, so that a printed figure counts as a Talent's bonus does.
    gains = {key: ratings.secondary(key).total - value for key, value in plain.items()}
    bonuses = {
        f"{key}_bonus": gain - sum(gains[each] for each in bonuses_counted_in(key) if each != key)
        for key, gain in gains.items()
    }
    remark = f"This Health leaves out wounds. {_health_left(ratings)}" if ratings.character.is_hurt else ""
    inputs: dict[str, object] = {**ratings.primary, "size": ratings.size, "athletics": athletics, **bonuses}
    return Start("hex.stats", inputs, remark=remark)


def _fighting(ratings: Ratings) -> Iterator[Start]:
    weapon, hurt = max(ratings.weapons, key=lambda each: ratings.attack(each).total), ratings.wounds.dice
    wielded = {"weapon": weapon.rating, "size": ratings.size, "lethal": weapon.lethal, "wound_penalty": hurt}
    yield Start("hex.attack", {"skill": ratings.attack_skill(weapon).total, **wielded}, weapon.title)
    health, pool, remarks = ratings.health.current, ratings.attack(weapon, "published").total, []
    if ratings.state != "conscious":
        health = ratings.secondary("health").total
        remarks.append(f"{ratings.character.title} is {ratings.state}, so this leaves out wounds.")
        remarks.append(_health_left(ratings))
    elif hurt:
        remarks.append(f"This leaves out the sheet's {signed(hurt)} for wounds, until the next hit.")
    if pool != (rolled := ratings.attack(weapon).total):
        remarks.append(f"Attack includes the weapon's rating, which is not rolled. The sheet has {number(rolled)}.")
    duellist = {key: ratings.secondary(key).total for key in ("defense", "stun", "initiative")}
    inputs: dict[str, object] = {"attack": pool, "weapon": weapon.rating, "health": health, **duellist}
    yield Start("hex.duel", inputs, weapon.title, " ".join(remarks))


def _best_skill(ratings: Ratings) -> Iterator[Start]:
    learnt = [skill for skill in ratings.character.skills if skill.levels or skill.printed is not None]
    if not learnt:
        return
    best = max(learnt, key=lambda skill: ratings.trained(skill.name))
    title, rating, hurt = ratings.title(best.name), ratings.trained(best.name), ratings.wounds.dice
    base = ratings.primary.get(ratings.base_attribute(best), 0)
    gain = rating - skill_rating(ratings.rules, base, best.levels)
    has = f"The sheet has {title} {number(rating)}."
    parts = _itemised([Part("bonuses, Size or a printed figure", gain), ratings.wounds])
    remark = parts and f"The rating leaves out {parts}, which the modifier holds. {has}"
    yield Start("hex.skill", {"attribute": base, "levels": best.levels, "modifier": gain + hurt}, title, remark)
    remark = f"The pool includes {signed(hurt)} for wounds. {has}" if hurt else ""
    for calculator in ("hex.roll", "hex.opposed", "hex.extended"):
        yield Start(calculator, {"pool": rating + hurt}, title, remark)
