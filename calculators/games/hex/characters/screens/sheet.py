"""The HEX character sheet. What a fight asks for comes first."""

from collections.abc import Iterator
from functools import partial

from calculators import Rulebook, number
from calculators.games.hex.characters import changes
from calculators.games.hex.characters.budgets import Accounts
from calculators.games.hex.characters.model import ATTRIBUTES, MOST_SHOTS, Character, Trait, Weapon
from calculators.games.hex.characters.names import figure_title, row_title
from calculators.games.hex.characters.party import PARTY
from calculators.games.hex.characters.ratings import ATTRIBUTE_ROLLS, Ratings, bonuses_text
from calculators.games.hex.characters.sample import SAMPLE
from calculators.games.hex.characters.screens import rolls
from calculators.games.hex.characters.screens.builder import builder
from calculators.games.hex.characters.screens.edits import ACTIONS
from calculators.games.hex.characters.screens.following import follow
from calculators.games.hex.characters.sharing import read_pasted, shared_texts
from calculators.games.hex.mechanics.attributes import DEFENSES
from calculators.view.screens import (
    Condition,
    Counter,
    Counters,
    Fields,
    Html,
    Items,
    Layout,
    Notes,
    Paste,
    Roll,
    Rolls,
    Section,
    changed_at,
    sheet,
    tag,
    written,
)


def _describe(rules: Rulebook, character: Character) -> str:
    callings = row_title(rules.archetypes, character.archetype), row_title(rules.motivations, character.motivation)
    attitude = rules.attitudes.get(character.attitude)
    return " · ".join(filter(None, ("Creature" if character.creature else "", *callings, attitude and attitude.name)))


@sheet(
    Character,
    sample=SAMPLE,
    describe=_describe,
    new={"character": changes.new_character, "creature": partial(changes.new_character, creature=True)},
    paste=Paste("stat block", read_pasted),
    editor=builder,
    on_edit=changes.after_edit,
    actions=ACTIONS,
    follow=follow,
    party=PARTY,
    share=shared_texts,
    links={"Experience": "experience"},
)
def character_sheet(rules: Rulebook, character: Character) -> Layout:
    ratings = Ratings(rules, character)
    yield from _health(ratings)
    yield Rolls("", _tiles(ratings, "initiative", "defense", "stun", "move"), tiles=True)
    yield Rolls("Weapons", (rolls.attack_roll(ratings, weapon) for weapon in ratings.weapons))
    yield Counters(*(_shots(each) for each in character.weapons if each.shots is not None), title="Ammunition")
    yield Rolls("Skills", rolls.skill_rolls(ratings))
    yield Rolls("Untrained skills", rolls.untrained_rolls(ratings), folded=True)
    yield Rolls(
        "Attributes", _tiles(ratings, *ATTRIBUTES, "perception", *ATTRIBUTE_ROLLS, *DEFENSES, "size"), tiles=True
    )
    traits = [_trait(rules, trait) for trait in character.traits]
    yield Section("Talents and Resources", bool(traits) and tag("ul", traits))
    yield Items("gear")
    yield Fields("money") if character.in_party else Fields("money", "attitude")
    yield Section("Flaw", written(character.flaw))
    yield Notes("notes")
    if not character.creature:
        accounts = Accounts(rules, character)
        yield from (budgets := accounts.budgets())
        yield from accounts.breaches()
        experience = f"{number(budgets[-1].spent)} spent of {number(budgets[-1].allowance or 0)}."
        yield Section("Experience", tag("p", experience))


def _health(ratings: Ratings) -> Layout:
    rules, character = ratings.rules, ratings.character

    def health(each: Character, by: int) -> Character:
        return changes.healed(rules, each, by) if by > 0 else changes.hurt(rules, each, -by, lethal=True)

    def nonlethal(each: Character, by: int) -> Character:
        if by > 0:
            return changes.hurt(rules, each, by, lethal=False)
        return changes.healed(rules, each, min(-by, each.nonlethal))

    yield Counters(
        Counter("health", "Health", ratings.health.current, health, ratings.secondary("health").total),
        "style",
        Counter("nonlethal", "Non-lethal damage", character.nonlethal, nonlethal),
    )
    waking = {"Wake": lambda each: each._replace(knocked_out_minutes=0)} if character.knocked_out_minutes else {}
    yield Condition(ratings.condition, ratings.state == "conscious", {**waking, "Heal fully": changes.rested})


def _tiles(ratings: Ratings, *keys: str) -> Iterator[Roll]:
    for key in keys:
        figure = ratings.figure(key)
        is_rolled = key not in ("stun", "move", "size")
        yield (
            rolls.rating_roll(ratings, key, figure)
            if is_rolled
            else Roll(figure_title(ratings.rules, key), shown=number(figure))
        )


def _shots(weapon: Weapon) -> Counter:
    def change(character: Character, by: int) -> Character:
        path = "weapons", weapon.id, "shots"
        return changed_at(character, path, lambda shots: min(max(shots + by, 0), MOST_SHOTS))

    return Counter(rolls.shots_key(weapon), weapon.title, weapon.shots or 0, change, weapon.capacity, "Reload")


def _trait(rules: Rulebook, trait: Trait) -> Html:
    name = f"{trait.title} {trait.level}" if trait.shows_level else trait.title
    details = [trait.kind.title(), bonuses_text(rules, trait.bonuses)]
    if trait.name.strip().casefold() == "wealth" and (wealth := rules.wealth.get(str(trait.level))):
        details += ["" if wealth.name == wealth.key else wealth.name, f"${wealth.dollars:,} a month"]
    about = tag("small", ", ".join(filter(None, details)))
    return tag("li", tag("b", name), " ", about, written(trait.notes))
