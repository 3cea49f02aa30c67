"""The fight tracker, driven as the page drives it, and fights for tests and benchmarks to start from."""

import json

from calculators.games.hex.characters.model import ATTRIBUTES, CHARACTER, Character, Skill, Weapon
from calculators.games.hex.fight import attacking, turns
from calculators.games.hex.fight.combat import Options
from calculators.games.hex.fight.model import FIGHT
from tests.support.questions import LIBRARY
from tests.support.screens import Tab


def hero(name="Mina", **changes):
    """Defense 6, Stun 3, Health 6, and a rifle that rolls 10 dice."""
    weapons = (Weapon("rifle", "Rifle", 3, True, "Firearms"), Weapon("fist", "Punch", 0, False, "Brawl"))
    skills = (Skill("Firearms", 4), Skill("Brawl", 2))
    return Character(name, dict.fromkeys(ATTRIBUTES, 3), skills=skills, weapons=weapons, **changes)


class Tracker:
    """The characters are saved as "c0", "c1" and so on."""

    def __init__(self, characters=(), library=LIBRARY):
        self.library = library
        self.documents = {CHARACTER.key(f"c{place}"): CHARACTER.text(each) for place, each in enumerate(characters)}
        self.reload()

    def reload(self):
        self.tab = Tab(self.documents, self.library).open("fight")

    def attempt(self, name, /, **values):
        """The refusal, if there is one."""
        return self.tab.do(name, **values).reply["problem"] and self.tab.said

    def do(self, name, /, **values):
        assert self.attempt(name, **values) is None

    def offered(self):
        return [json.loads(found["data-action"]) for _, found in self.tab.elements if "data-action" in found]

    @property
    def html(self):
        return self.tab.reply["html"]

    @property
    def fight(self):
        return FIGHT.opened(json.loads(self.documents[FIGHT.key()]))

    @property
    def last_line(self):
        return self.fight.log[-1].text

    def attack(self, attacker, target, successes, defense_successes, **options):
        """One attack, on real dice."""
        self.do("choose_target", attacker=attacker, target=target)
        self.do("real_dice", successes=successes, **{f"defense_successes_{target}": defense_successes}, **options)
        return self.last_line

    def edit(self, action, field, value, /, **values):
        assert self.tab.edit(action, field, value, **values).reply["problem"] is None, self.tab.said


THUGS = "Thug x2: attack 8, defense 5, stun 2, health 5, init 3, str 2, dex 2"
MINA, THUG, OTHER = 1, 2, 3


def started(library=LIBRARY, order=(3, 2, 1), foes=THUGS, is_group=False, mina=None):
    """Mina and two thugs, with the Initiative successes in `order`."""
    table = Tracker([mina or hero(style=5)], library)
    table.do("add_party")
    table.do("add_pasted", text=foes, is_group=is_group)
    begin_round(table, order)
    return table


def begin_round(table, order=(3, 2, 1)):
    shown = {f"initiative_{identity}": str(rolled) for identity, rolled in enumerate(order, 1)}
    table.do("next_round", after=table.fight.round, **shown)


def up(table):
    fighter = turns.next_to_act(table.library.games["hex"].rules, table.fight)
    return fighter and fighter.id


def pools(table, attacker, target):
    """The attack's dice and the Defense's, in the fight's light."""
    fight, rules = table.fight, table.library.games["hex"].rules
    return attacking.aimed(rules, fight, fight.find(attacker), fight.find(target), Options(light=fight.light))[:2]


def prepared(table, name, foes):
    """Makes an encounter, leaves its editor open, and gives its id."""
    table.tab.open("encounters")
    table.do("new_encounter")
    table.edit("edit", "name", name)
    table.do("add_pasted", text=foes)
    return table.tab.query["encounter"]
