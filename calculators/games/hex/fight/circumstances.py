"""What lasts from attack to attack: the fight's light, and each fighter's cover and tags."""

from collections.abc import Sequence

from calculators import Rulebook
from calculators.documents.tags import Tag
from calculators.games.hex.fight.model import Fight, Fighter
from calculators.games.hex.fight.turns import title
from calculators.games.hex.mechanics.attacks import cover_row, light_row


def with_light(rules: Rulebook, fight: Fight, light: str) -> Fight:
    return fight._replace(light=light).noted(f"Light: {light_row(rules, light).name}.")


def with_cover(rules: Rulebook, fight: Fight, fighters: Sequence[Fighter], cover: str) -> Fight:
    covered = [fighter._replace(cover=cover) for fighter in fighters]
    return fight.changed(*covered).noted(f"Cover for {title(fighters)}: {cover_row(rules, cover).name}.")


def first_round_of_tag(fight: Fight, fighter: Fighter) -> int:
    """This round counts toward a new tag only if its bearer has yet to act."""
    return fight.round + 1 if fighter.turn == "done" or not fight.round else fight.round


def with_tag(fight: Fight, fighter: Fighter, tag: Tag) -> Fighter:
    """`tag` counts its rounds from this fighter's `first_round_of_tag`. This round's Initiative is past changing."""
    if tag.last_round and set(tag.modifiers) == {"initiative"} and first_round_of_tag(fight, fighter) == fight.round:
        tag = tag._replace(last_round=tag.last_round + 1)
    return fighter._replace(tags=(*fighter.tags, tag))
