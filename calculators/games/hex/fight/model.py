"""A fight as it is stored. Every step makes a new one."""

from collections.abc import Iterable, Sequence
from typing import Annotated, Literal, Self

from calculators import Flag, InputError, Number, Text
from calculators.documents.attributes import Rows
from calculators.documents.log import Log, logged
from calculators.documents.records import Document, Record, kind_of
from calculators.documents.spread import spread_kind
from calculators.documents.tags import Tags
from calculators.games.hex.fight.migration import fight_version_2
from calculators.games.hex.mechanics.injuries import Health

SIDES = {"party": "Party", "foes": "Foes"}
STANCES = {"total_attack": "Total Attack", "total_defense": "Total Defense"}
MOST_FIGHTERS = 400
MOST_FOES = 40
MOST_WEAPONS = 100
MOST_DETAILS = 300
MOST_DEPARTED = 1000
LONGEST_NAME = 120
LONGEST_NOTES = 10_000
LARGEST = 999

Side = Literal["party", "foes"]
Count = Annotated[int, Number("", 0, 10**9)]
Details = Annotated[tuple[str, ...], Text("", LONGEST_NAME), Rows(most=MOST_DETAILS)]


def as_details(texts: Sequence[str]) -> tuple[str, ...]:
    """Talents or skills, cut to what a fighter can hold."""
    return tuple(text[:LONGEST_NAME] for text in texts[:MOST_DETAILS])


class Weapon(Record):
    """`pool` is as a stat block prints it, with the weapon's `rating` and Size in it.

    `shots` is None where they are not counted, and `capacity` is None where nothing refills them, as with spears.
    """

    name: Annotated[str, Text("Weapon", LONGEST_NAME)]
    pool: Annotated[int, Number("Attack dice", -LARGEST, LARGEST)]
    rating: Annotated[int, Number("Damage rating", -LARGEST, LARGEST)] = 0
    lethal: Annotated[bool, Flag("Lethal")] = True
    shots: Annotated[int | None, Number("Shots left", 0, LARGEST, hint="Empty: not counted")] = None
    capacity: Annotated[int | None, Number("Full load", 0, LARGEST, hint="Empty: no reloading")] = None
    id: Annotated[str, Text("", LONGEST_NAME)] = ""
    """Its id on the character's sheet."""

    def can_fire(self, shots: int) -> bool:
        return self.shots is None or self.shots >= shots

    @property
    def can_reload(self) -> bool:
        return self.shots is not None and self.shots < (self.capacity or 0)

    @property
    def is_spent(self) -> bool:
        return self.shots == 0 and not self.can_reload


class Condition(Record):
    """All that a blow can change."""

    health_now: int = 0
    nonlethal: Count = 0
    wounded: bool = False
    stunned: bool = False
    knocked_out_minutes: Count = 0
    knocked_down: bool = False

    @property
    def health(self) -> Health:
        return Health(self.health_now, self.nonlethal, self.wounded)

    def with_health(self, health: Health) -> Self:
        return self._replace(health_now=health.current, nonlethal=health.nonlethal, wounded=health.wounded)


class Fighter(Condition):
    id: Count = 0
    name: Annotated[str, Text("Name", LONGEST_NAME)] = ""
    side: Side = "foes"
    group: Count = 0
    """Mooks that act together share a number. 0 is no group."""
    character: Annotated[str, Text("", LONGEST_NAME)] = ""
    """The saved character whose figures these are."""
    is_copy: bool = False
    """A copy has wounds of its own, and does not follow its sheet."""

    weapons: Annotated[tuple[Weapon, ...], Rows(most=MOST_WEAPONS)] = (Weapon("Attack", 0),)
    defense: Annotated[int, Number("Defense", -LARGEST, LARGEST)] = 0
    active_defense: Annotated[int, Number("Active Defense", -LARGEST, LARGEST)] = 0
    stun: Annotated[int, Number("Stun", 0, LARGEST)] = 0
    full_health: Annotated[int, Number("Full Health", -LARGEST, LARGEST)] = 0
    initiative: Annotated[int, Number("Initiative", -LARGEST, LARGEST)] = 0
    strength: Annotated[int | None, Number("Strength", 0, LARGEST)] = None
    """Unknown for a fighter given in one short line, who is then never knocked back."""
    move: Annotated[int | None, Number("Move", -LARGEST, LARGEST)] = None
    talents: Details = ()
    skills: Details = ()

    style: Annotated[int, Number("", 0, LARGEST)] = 0
    wielding: Annotated[int | None, Number("", 0, MOST_WEAPONS)] = None
    """The place of the weapon last used in this fight."""
    cover: str = ""
    tags: Tags = ()
    stance: Literal["", "total_attack", "total_defense"] = ""
    turn: Literal["waiting", "holding", "done"] = "waiting"
    rolled: Annotated[int, Number("Initiative rolled", 0, LARGEST)] = 0
    """This round's Initiative successes."""
    tie_rank: Count = 0
    """Set by hand among those who rolled the same. The highest acts first."""
    coin: Count = 0
    attackers: Annotated[tuple[int, ...], Rows(most=LARGEST)] = ()
    """Who has attacked this fighter in this round, in order."""

    def validate(self) -> None:
        if not self.weapons:
            raise InputError("weapons", "must be a list of at least one")

    def __hash__(self) -> int:
        # Each drawing of the encounters looks up their odds by every fighter in them.
        return hash((self.id, self.name, self.health_now))

    @property
    def follows_sheet(self) -> bool:
        return bool(self.character) and not self.is_copy

    def unhurt(self) -> Self:
        return self.with_health(Health(self.full_health))

    def with_weapon(self, place: int, weapon: Weapon) -> Self:
        return self._replace(weapons=(*self.weapons[:place], weapon, *self.weapons[place + 1 :]))

    def between_fights(self) -> Self:
        """Only what a sheet holds carries over: wounds, a knockout, Style and shots."""
        recovered = self._replace(stunned=False, knocked_down=False, wielding=None, cover="", tags=(), stance="")
        return recovered._replace(turn="waiting", rolled=0, tie_rank=0, coin=0, attackers=())


class Entrant(Record):
    """Some copies of one fighter, who have yet to join a fight."""

    fighter: Fighter
    count: Annotated[int, Number("How many", 1, MOST_FIGHTERS)] = 1
    is_group: Annotated[bool, Flag("Several act as one group")] = False


class Blow(Record):
    damage: Count
    lethal: bool = True


class Hit(Record):
    """The last step's blows on one target, and how it stood before them, so that Style can still soften them."""

    target: Count
    before: Condition
    blows: Annotated[tuple[Blow, ...], Rows(most=MOST_FIGHTERS)] = ()


class Fight(Document, name="hex.fight", version=2, migrations={1: fight_version_2}, single=True, longest=2_000_000):
    name: Annotated[str, Text("Name", LONGEST_NAME)] = ""
    notes: Annotated[str, Text("Notes", LONGEST_NOTES, lines=3)] = ""
    light: str = ""
    round: Count = 0
    fighters: Annotated[tuple[Fighter, ...], Rows(most=MOST_FIGHTERS, key="id")] = ()
    departed: Annotated[tuple[str, ...], Text("", LONGEST_NAME), Rows(most=MOST_DEPARTED)] = ()
    """Names that the log has used for someone else."""
    log: Log = ()
    last_hits: Annotated[tuple[Hit, ...], Rows(most=MOST_FIGHTERS)] = ()
    is_as_prepared: bool = False
    """True from an encounter's start until the first change, as starting it again would give the same."""
    sheets_lack_knockouts: bool = False
    """True from version 1, whose sheets had no place for a knockout, until the fight is next saved."""

    @property
    def steps(self) -> int:
        """How many lines the log has had."""
        return self.log[-1].number if self.log else 0

    @property
    def is_worth_keeping(self) -> bool:
        """Whether a new fight, which keeps only the party, would lose anything."""
        return bool(self.round or self.notes or self.on_side("foes"))

    def find(self, identity: object) -> Fighter | None:
        return next((fighter for fighter in self.fighters if fighter.id == identity), None)

    def on_side(self, side: str) -> list[Fighter]:
        return [fighter for fighter in self.fighters if fighter.side == side]

    def group_of(self, fighter: Fighter) -> list[Fighter]:
        """The fighter, with any who share their Initiative."""
        return [each for each in self.fighters if each.group == fighter.group] if fighter.group else [fighter]

    def changed(self, *fighters: Fighter) -> Self:
        by_id = {fighter.id: fighter for fighter in fighters}
        return self._replace(fighters=tuple([by_id.get(fighter.id, fighter) for fighter in self.fighters]))

    def logged(self, line: str, hits: Iterable[Hit] = ()) -> Self:
        return self._replace(log=logged(self.log, line), last_hits=tuple(hits))

    def noted(self, line: str) -> Self:
        """Logs something that is no action, so that the last blows can still be softened."""
        return self.logged(line, self.last_hits)


class PausedFight(Document, name="hex.paused_fight", most=100, longest=2_000_000):
    """A fight that was put aside."""

    name: Annotated[str, Text("Name", LONGEST_NAME)]
    fight: Fight


class Encounter(Document, name="hex.encounter", most=500, longest=1_000_000):
    """A fight prepared in advance. Each foe's `fighter.id` tells it from the others."""

    name: Annotated[str, Text("Name", LONGEST_NAME)] = ""
    notes: Annotated[str, Text("Notes", LONGEST_NOTES, lines=3)] = ""
    light: str = ""
    foes: Annotated[tuple[Entrant, ...], Rows(most=MOST_FOES)] = ()

    @property
    def title(self) -> str:
        return self.name.strip() or "Unnamed encounter"


FIGHT = spread_kind(Fight, "fighters", "log")
PAUSED_FIGHT = kind_of(PausedFight)
ENCOUNTER = kind_of(Encounter)
