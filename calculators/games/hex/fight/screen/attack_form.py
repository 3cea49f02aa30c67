"""The attack being chosen: its fields, the plan that they make, and the actions that settle it."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from calculators import Choice, Flag, InputError, Number, Throw, from_rules, signed
from calculators.dice import Roller
from calculators.games.hex.fight import attacking, circumstances, combat, turns
from calculators.games.hex.fight.attacking import Plan, Pool
from calculators.games.hex.fight.combat import Options
from calculators.games.hex.fight.model import LARGEST, Fight, Fighter
from calculators.games.hex.fight.screen import panels
from calculators.games.hex.fight.screen.record import keep_last_roll
from calculators.games.hex.fight.sheets import load, save
from calculators.games.hex.inputs import MOST_RATING, MOST_SUCCESSES
from calculators.games.hex.mechanics.pools import most_style_on_a_roll
from calculators.games.hex.throws import throw_pool
from calculators.view.screens import Action, Field, Visit, refusal
from calculators.view.screens.trackers import actions


def real_dice_name(pool: Pool) -> str:
    return f"defense_successes_{pool.defender.id}" if pool.defender else "successes"


class AttackForm:
    """The open attack of one tab. `chosen` holds the value of each of its `fields`."""

    def __init__(self, visit: Visit, fight: Fight, leader: Fighter, panel: Mapping[str, Any]) -> None:
        self.rules, self.fight = visit.rules, fight
        self.targets = [target for identity in panel["targets"] if (target := fight.find(identity))]
        self.able = [each for each in turns.acting_with(self.rules, fight, leader) if each not in self.targets]
        self.is_one_at_a_time = visit.scratch.get("one at a time") == [leader.group, fight.round]
        self.fields = self._fields(leader)
        self.chosen = {name: field.default for name, field in self.fields.items()}
        self.edited: dict[str, Any] = {}
        for name, value in panel.get("chosen", {}).items():
            # A sheet may since have taken the Style or the weapon away.
            with suppress(InputError, KeyError):
                self.chosen[name] = self.edited[name] = self.fields[name].parse(value)

    def _fields(self, leader: Fighter) -> dict[str, Field]:
        rules, target, fields = self.rules, self.targets[0], dict[str, Field]()

        def add(name: str, field: Field, default: object) -> None:
            fields[name] = field.bound(name, default, rules)

        def style_field(label: str, spender: Fighter) -> Field:
            return Number(label, 0, min(spender.style, most_style_on_a_roll(rules)), hint=f"Has {spender.style}")

        weapons = {str(place): panels.weapon_text(weapon) for place, weapon in enumerate(leader.weapons)}
        counts = [str(count) for count in range(1, len(self.able) + 1)]
        add("weapon", Choice("Weapon", weapons), str(combat.wielded_place(leader)))
        usual_count = "1" if self.is_one_at_a_time else counts[-1]
        add("attackers", Choice("How many attack (1 for real dice)", counts), usual_count)
        add("total_attack", Flag(f"Total Attack: {signed(rules.total_attack_dice)}, and no Active Defense"), False)
        add("style", style_field("Style for attack", leader), 0)
        add("defense_style", style_field("Style for Defense", target), 0)
        add("modifier", Number("Attack modifier", -MOST_RATING, MOST_RATING), 0)
        add("defense_modifier", Number("Defense modifier", -MOST_RATING, MOST_RATING), 0)
        add("shots", Number("Shots used", 0, LARGEST), 1)
        add("range", Choice("Range", from_rules("ranges")), "within")
        add("successes", Number("Attack successes", 0, MOST_SUCCESSES), None)
        for each in self.targets:
            label = "Defense successes" if len(self.targets) == 1 else f"Defense of {each.name}"
            add(real_dice_name(Pool(0, leader, each)), Number(label, 0, MOST_SUCCESSES), None)
        return fields | {
            "light": panels.light_field(rules, self.fight.light, "Light, for the fight"),
            "cover": panels.cover_field(rules, target.cover, f"Cover, for {target.name}"),
        }

    def read(self, action: Action) -> None:
        """Takes what the action sent. Only what differs is kept, so that the rest still follows the fight."""
        for name, field in self.fields.items():
            if name in action.values and (value := action.read(field)) != self.chosen[name]:
                self.chosen[name] = self.edited[name] = value

    @property
    def is_alone(self) -> bool:
        return len(self.attackers()) == 1

    def attackers(self) -> list[Fighter]:
        """Each with the chosen weapon in hand. Those of a group who lack the shots wait, unless all do."""
        armed = [each._replace(wielding=int(self.chosen["weapon"])) for each in self.able]
        loaded = [each for each in armed if combat.wielded(each).can_fire(self.chosen["shots"])]
        return (loaded or armed)[: int(self.chosen["attackers"])]

    def plan(self) -> Plan:
        """Style is spent by one fighter, and on one Defense. A chosen cover is the first target's."""
        chosen, (first, *others) = self.chosen, self.targets
        options = Options(
            total_attack=chosen["total_attack"],
            style=chosen["style"] if self.is_alone else 0,
            modifier=chosen["modifier"],
            range=chosen["range"],
            light=chosen["light"],
            shots=chosen["shots"],
            defense_style=chosen["defense_style"] if self.is_alone and not others else 0,
            defense_modifier=chosen["defense_modifier"],
        )
        return Plan(self.attackers(), [first._replace(cover=chosen["cover"]), *others], options)

    def real_pools(self) -> dict[str, int]:
        """The dice of each pool that may be rolled for real, by its field. A group's are all rolled here."""
        if not self.is_alone:
            return {}
        (attacker,), targets, options = self.plan()
        pools = {}
        for target in targets:
            strike = attacking.aimed(self.rules, self.fight, attacker, target, options)
            pools["successes"] = strike.pool
            if strike.defense_is_rolled:
                pools[real_dice_name(Pool(strike.defense, attacker, target))] = strike.defense
        return pools


def open_attack(visit: Visit, fight: Fight, acting: Fighter | None) -> AttackForm | None:
    panel = panels.dock_panel(visit, fight, "attack")
    if not (panel and acting and acting.id == panel["attacker"] and any(map(fight.find, panel["targets"]))):
        return None
    return AttackForm(visit, fight, acting, panel)


def _read(visit: Visit, action: Action) -> AttackForm:
    fight = load(visit)
    attack = open_attack(visit, fight, panels.actor(visit, fight))
    if attack is None:
        raise refusal("The fight has moved on, so choose the target again.")
    attack.read(action)
    visit.scratch["dock"] = {**visit.scratch["dock"], "chosen": attack.edited}
    return attack


def choose_target(visit: Visit, action: Action) -> None:
    """Opens an attack, or adds a target to the open one, or takes one off it."""
    fight = load(visit)
    attacker, target = panels.found(fight, action.values["attacker"]), panels.found(fight, action.values["target"])
    if attacker != panels.actor(visit, fight):
        panels.pick_actor(visit, fight, attacker)
    attack = open_attack(visit, fight, attacker)
    earlier = [each.id for each in attack.targets] if attack else []
    targets = [each for each in earlier if each != target.id] if target.id in earlier else [*earlier, target.id]
    if not targets:
        panels.close_dock(visit, action)
        return
    chosen = dict(attack.edited) if attack else {}
    if targets[:1] != earlier[:1]:
        chosen = {name: value for name, value in chosen.items() if name not in ("cover", "defense_style")}
    panels.open_in_dock(visit, fight, "attack", attacker=attacker.id, targets=targets, chosen=chosen)
    visit.focus("attack-roll")


def adjust(visit: Visit, action: Action) -> None:
    _read(visit, action)


def reload_to_attack(visit: Visit, action: Action) -> None:
    attack = _read(visit, action)
    save(visit, attacking.reload(attack.fight, attack.able, int(attack.chosen["weapon"])))


def real_dice(visit: Visit, action: Action) -> None:
    """The last count that is needed settles the attack."""
    attack = _read(visit, action)
    pools = attack.real_pools()
    if pools and all(attack.chosen[name] is not None or dice <= 0 for name, dice in pools.items()):
        _settle(visit, attack)


def roll(visit: Visit, action: Action) -> None:
    _settle(visit, _read(visit, action))


def _with_lasting_choices(visit: Visit, attack: AttackForm) -> Fight:
    """The fight with the light and cover that were chosen for the attack, and a line in the log for a change."""
    fight = attack.fight
    if attack.chosen["light"] != attack.fields["light"].default:
        fight = circumstances.with_light(visit.rules, fight, attack.chosen["light"])
    if attack.chosen["cover"] != attack.fields["cover"].default:
        fight = circumstances.with_cover(visit.rules, fight, attack.targets[:1], attack.chosen["cover"])
    return fight


def _settle(visit: Visit, attack: AttackForm) -> None:
    roller, plan, is_alone = Roller(), attack.plan(), attack.is_alone
    throws: list[Throw] = []

    def successes(pool: Pool) -> int:
        name = real_dice_name(pool)
        label = f"{pool.defender.name} defends" if pool.defender else f"{pool.attacker.name} attacks"
        real = attack.chosen[name] if is_alone else None
        thrown = throw_pool(roller, label, pool.dice, real, name, handful=f"{pool.attacker.id} {name}")
        if thrown and thrown.throw.faces:
            throws.append(thrown.throw)
        return thrown.successes if thrown else 0

    fight = attacking.attack(visit.rules, _with_lasting_choices(visit, attack), plan, successes)
    panels.finish_turn(visit, fight)
    keep_last_roll(visit, fight, throws)
    if len(attack.able) > 1:
        # A table that rolls one mook's real dice rolls the next one's too.
        visit.scratch["one at a time"] = attack.chosen["attackers"] == "1" and [attack.able[0].group, fight.round]
    visit.focus("turn")


ACTIONS = actions(choose_target, adjust, reload_to_attack, real_dice, roll)
