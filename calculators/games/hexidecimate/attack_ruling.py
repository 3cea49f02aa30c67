"""What an attack's dice decide: the hit, then the fumble, or the deflection and the damage."""

from typing import Any, NamedTuple

from calculators import Face, InputError, Rulebook, Ruling, Throw, Tone, dice, listed, number, percent, thrown
from calculators.dice import Roller
from calculators.dice.d20 import SIDES
from calculators.dice.rolling import after
from calculators.games.hexidecimate.inputs import d20, needing
from calculators.games.hexidecimate.mechanics import Blow, Harm, damage_odds, deflections, successes


class Attack(NamedTuple):
    """`blows` says what each face of the attack die does. `need` is None where no die is rolled."""

    rules: Rulebook
    need: int | None
    blows: list[Blow]
    steadfast_need: int
    deflect: int
    harm: Harm


class Hand(NamedTuple):
    """What real dice showed, and the roller for those that are missing."""

    roller: Roller | None
    attack: int | None
    deflect: int | None
    steadfast: int | None
    damage: int | None


def attack_ruling(attack: Attack, hand: Hand) -> Ruling | None:
    if all(each is None for each in hand):
        return None
    if attack.need is None:
        return _after_attack_die(attack, attack.blows[0], hand)
    face = d20(hand.roller, "Attack", hand.attack)
    if face is None:
        return Ruling("Enter the attack's d20 too, or roll for it.")
    struck = attack.blows[face - 1]
    ruling = _after_attack_die(attack, struck, hand)
    opening = Throw("Attack", [drawn_face(face, struck)], f"{face}, {needing(attack.need)}")
    return ruling._replace(throws=[opening, *ruling.throws])


def drawn_face(face: int, struck: Blow) -> Face:
    if struck.critical or struck.telling:
        return Face(face, "best", _name(struck), SIDES)
    if struck.may_fumble:
        return Face(face, "worst", "Miss, and check Steadfast or fumble", SIDES)
    return Face(face, "good", "Hit", SIDES) if struck.hit else Face(face, "bad", "Miss", SIDES)


def deflecting_faces(struck: Blow, deflect: int) -> str:
    return f"{deflect} or more" if len(deflections(struck, deflect)) > 1 else f"exactly {deflect}"


def _name(struck: Blow) -> str:
    if struck.critical:
        return "Critical hit and telling blow" if struck.telling else "Critical hit"
    return "Telling blow" if struck.telling else "Hit"


def _outcome(struck: Blow, fumble: bool | None, lands: bool | None, damage: int | None) -> dict[str, Any]:
    """None is what a die not yet reported will decide."""
    first = {"hit": struck.hit, "critical": struck.critical, "telling_blow": struck.telling}
    return {**first, "fumble": fumble, "lands": lands, "mean_damage": damage}


def _after_attack_die(attack: Attack, struck: Blow, hand: Hand) -> Ruling:
    if struck.hit:
        return _hit_ruling(attack, struck, hand)
    if struck.may_fumble:
        return _fumble_ruling(attack, struck, d20(hand.roller, after("Steadfast", hand.attack), hand.steadfast))
    return Ruling("Miss.", "bad", (), _outcome(struck, False, False, 0))


def _fumble_ruling(attack: Attack, struck: Blow, face: int | None) -> Ruling:
    need = needing(attack.steadfast_need)
    if face is None:
        text = f"Miss. Make a Steadfast check, {need}, or fumble."
        return Ruling(text, "worst", (), _outcome(struck, None, False, 0))
    fumble = face not in successes(attack.steadfast_need)
    throws = [Throw("Steadfast", [Face(face, "worst" if fumble else "good", sides=SIDES)], f"{face}, {need}")]
    text = "Critical miss: you fumble, as the GM decides." if fumble else "Miss, but Steadfast holds: no fumble."
    return Ruling(text, "worst" if fumble else "bad", throws, _outcome(struck, fumble, False, 0))


def _hit_ruling(attack: Attack, struck: Blow, hand: Hand) -> Ruling:
    stopping, needs = deflections(struck, attack.deflect), deflecting_faces(struck, attack.deflect)
    face = d20(hand.roller, after("Deflect", hand.attack), hand.deflect) if stopping else None
    deflected = face in stopping
    throws = []
    if face:
        drawn = Face(face, "bad" if deflected else "", sides=SIDES)
        throws.append(Throw("Deflect", [drawn], f"{face}, needing {needs}"))
    how = "stopped by a critical deflect" if struck.critical else "deflected"
    if deflected and not attack.harm.large:
        return Ruling(f"{_name(struck)}, but {how}: no damage.", "bad", throws, _outcome(struck, False, False, 0))

    rolled, damage_dice = _damage_rolled(attack.harm, struck, hand)
    throws += damage_dice
    dealt = None if rolled is None else attack.harm.dealt(attack.rules, struck, deflected, rolled)
    damage = _damage_text(attack, struck, dealt, deflected)
    if attack.harm.has_unknown_extra(struck) and hand.damage is None:
        damage = f"at least {damage}"
    if deflected:
        return Ruling(f"{_name(struck)}, but {how}: {damage}.", "mixed", throws, _outcome(struck, False, False, dealt))
    ignored = [name for name, applies in (("armour", struck.critical), ("resistance", struck.telling)) if applies]
    text = f"{_name(struck)}: {damage}" + (f", ignoring {listed(ignored)}." if ignored else ".")
    tone: Tone = "best" if ignored else "good"
    if stopping and face is None:
        text += f" The target may still deflect, on {needs}."
        return Ruling(text, tone, throws, _outcome(struck, False, None, None))
    return Ruling(text, tone, throws, _outcome(struck, False, True, dealt))


def _damage_rolled(harm: Harm, struck: Blow, hand: Hand) -> tuple[int | None, list[Throw]]:
    """The damage before anything stops it, if that is known yet, and the dice that gave it."""
    damage = harm.dice(struck)
    if hand.damage is not None:
        if damage and not harm.has_unknown_extra(struck) and not damage_odds(damage).exactly(hand.damage):
            raise InputError("damage_total", f"must be a total that {damage} can give")
        return hand.damage, [Throw("Damage", (), number(hand.damage))]
    if damage and damage.isdecimal():
        return int(damage), []
    if damage and hand.roller:
        total, handfuls = dice.parse(damage).roll(hand.roller, after("Damage", hand.attack))
        faces = [face for throw in thrown(handfuls) for face in throw.faces]
        return total, [Throw("Damage", faces, f"{number(total)} on {damage}")]
    return None, []


def _damage_text(attack: Attack, struck: Blow, dealt: int | None, deflected: bool) -> str:
    if dealt is not None:
        return f"{number(dealt)} damage"
    share = f"{percent(attack.rules.large_damage_share)} of " if deflected else ""
    amount = attack.harm.dice(struck) or ("enhanced" if struck.telling else "normal")
    return f"{share}{amount} damage"
