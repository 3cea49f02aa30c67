"""A task that anyone can be asked to try, and who should try it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from calculators import Rulebook
from calculators.games.hex.characters.model import ATTRIBUTES, Character
from calculators.games.hex.characters.names import figure_title, skill_title
from calculators.games.hex.characters.ratings import ATTRIBUTE_ROLLS, Rating, Ratings, family
from calculators.games.hex.mechanics.attributes import DEFENSES, SECONDARY
from calculators.games.hex.mechanics.skills import teamwork_dice

# Tells a skill called Perception from the attribute.
_SKILL = " skill"


class Test(NamedTuple):
    """Either a `rating` (an attribute, Courage, Perception…) or a `skill`."""

    rating: str = ""
    skill: str = ""
    specialization: str = ""
    related: bool = False
    """Whether another discipline of the same skill may stand in."""

    @property
    def key(self) -> str:
        """As in a link, which must outlive a house rule's renaming."""
        return self.rating.replace("_", " ").title() or self._narrowed(self.skill)

    def title(self, rules: Rulebook) -> str:
        return figure_title(rules, self.rating) if self.rating else self._narrowed(skill_title(rules, self.skill))

    def _narrowed(self, skill: str) -> str:
        return f"{skill} ({self.specialization})" if self.specialization else skill


def tests_for(rules: Rulebook, characters: Iterable[Character]) -> dict[str, tuple[str, Test]]:
    """By key, the title and test of every rating, general skill and listed discipline, and of all that they know."""
    pairs = {(name, "") for name, row in rules.skills.items() if not row.specialized}
    pairs |= {
        (f"{name}: {each}", "") for name, row in rules.skills.items() if row.specialized for each in row.specializations
    }
    skills = [skill for character in characters for skill in character.skills]
    pairs |= {(skill.name, "") for skill in skills}
    pairs |= {(skill.name, each.name) for skill in skills for each in skill.specializations}
    ratings = [Test(rating=key) for key in ("perception", *ATTRIBUTE_ROLLS, *ATTRIBUTES)]
    tests = {test.key: (test.title(rules), test) for test in ratings}
    for title, test in sorted((test.title(rules), test) for test in (Test("", *pair) for pair in pairs)):
        suffix = _SKILL if test.key in tests else ""
        tests[test.key + suffix] = title + suffix, test
    return tests


def rating_for(ratings: Ratings, test: Test) -> Rating | None:
    """None if this character cannot roll it."""
    if test.rating in (*ATTRIBUTES, *ATTRIBUTE_ROLLS):
        return ratings.attribute_roll(test.rating)
    if test.rating in DEFENSES:
        return ratings.defense_alone(test.rating)
    if test.rating in SECONDARY:
        return ratings.secondary(test.rating)
    kin = [each.name for each in ratings.character.skills if test.related and family(each.name) == family(test.skill)]
    return ratings.skill(test.skill, test.specialization, max(kin, key=ratings.trained, default=""))


class Member(NamedTuple):
    """`rating` decides who may lead or help. `pool` has the specialization and wounds too."""

    id: str
    rating: int
    pool: int


def member_for(ratings: Ratings, identity: str, test: Test, modifier: int = 0) -> Member | None:
    """None if this character cannot roll it."""
    rating = rating_for(ratings, test)
    if rating is None:
        return None
    general = (test.specialization and rating_for(ratings, test._replace(specialization=""))) or rating
    return Member(identity, general.total, rating.total + ratings.wounds.dice + modifier)


class Team(NamedTuple):
    leader: Member
    helpers: tuple[Member, ...]
    pool: int


def best_team(rules: Rulebook, members: Sequence[Member]) -> Team | None:
    """The largest pool, with no more helpers than add to it. The highest rating must lead."""
    ranked = sorted(members, key=lambda member: -member.rating)

    def led_by(leader: Member) -> Team:
        helpers: list[Member] = []
        dice = 0
        for helper in ranked:
            if helper is not leader and helper.rating <= leader.rating:
                more = teamwork_dice(rules, [each.rating for each in (*helpers, helper)])
                if more == dice:
                    break
                helpers.append(helper)
                dice = more
        return Team(leader, tuple(helpers), leader.pool + dice)

    return max(map(led_by, ranked), key=lambda team: (team.pool, -len(team.helpers)), default=None)
