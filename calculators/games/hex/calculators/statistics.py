"""The numbers on a sheet that need no dice."""

from typing import Annotated

from calculators import (
    Choice,
    Explanation,
    Flag,
    Headline,
    InputError,
    Note,
    Number,
    Result,
    Rulebook,
    Stat,
    Stats,
    Step,
    Working,
    calculator,
    from_rules,
    listed,
    number,
    signed,
)
from calculators.games.hex.characters.names import skill_title
from calculators.games.hex.inputs import MOST_ATTRIBUTE, MOST_DICE, MOST_RATING, Size
from calculators.games.hex.mechanics import attributes
from calculators.games.hex.mechanics.experience import PURCHASES, experience_cost

_ATHLETICS = from_rules(lambda rules: f"{skill_title(rules, 'Athletics')} rating")
_Bonus = Annotated[int, Number("", -MOST_DICE, MOST_DICE, rare=True)]


def _attribute(key: str) -> Number:
    return Number(from_rules(lambda rules: rules.attributes[key].name), 0, MOST_ATTRIBUTE)


@calculator(
    "Secondary attributes", "Move, Perception, Initiative, Defense, Stun and Health.", rule="secondary-attributes"
)
def stats(
    rules: Rulebook,
    *,
    body: Annotated[int, _attribute("body")] = 3,
    dexterity: Annotated[int, _attribute("dexterity")] = 3,
    strength: Annotated[int, _attribute("strength")] = 2,
    charisma: Annotated[int, _attribute("charisma")] = 2,
    intelligence: Annotated[int, _attribute("intelligence")] = 3,
    willpower: Annotated[int, _attribute("willpower")] = 2,
    size: Size = 0,
    athletics: Annotated[int, Number(_ATHLETICS, 0, MOST_RATING)] = 0,
    move_bonus: _Bonus = 0,
    perception_bonus: _Bonus = 0,
    initiative_bonus: _Bonus = 0,
    defense_bonus: _Bonus = 0,
    passive_defense_bonus: _Bonus = 0,
    active_defense_bonus: _Bonus = 0,
    stun_bonus: _Bonus = 0,
    health_bonus: _Bonus = 0,
) -> Result:
    primary = {
        "body": body,
        "dexterity": dexterity,
        "strength": strength,
        "intelligence": intelligence,
        "willpower": willpower,
    }
    bonuses = {
        "move": move_bonus,
        "perception": perception_bonus,
        "initiative": initiative_bonus,
        "defense": defense_bonus,
        "passive_defense": passive_defense_bonus,
        "active_defense": active_defense_bonus,
        "stun": stun_bonus,
        "health": health_bonus,
    }
    plain = attributes.secondary_attributes(primary, size, athletics)
    values = {
        name: value + sum(bonuses[each] for each in attributes.bonuses_counted_in(name))
        for name, value in plain.items()
    }

    def explain() -> Explanation:
        shown = {name: number(value) for name, value in values.items()}
        others = (f"{name.title()} {shown[name]}" for name in ("defense", "stun", "move", "initiative", "perception"))
        yield Headline("health", f"Health, with {listed(others)}")
        yield Stats([Stat(name, name.replace("_", " ").title()) for name in values if name != "health"])
        cap = attributes.max_body_strength(rules, size)
        named = {key: f"{rules.attributes[key].name} {value}" for key, value in primary.items()}
        if cap is not None and max(body, strength) > cap:
            capped = listed(rules.attributes[key].name for key in ("body", "strength"))
            yield Note(f"Size {number(size)} allows {capped} up to {cap}.", "mixed")
        if values["health"] < rules.unconscious_below:
            yield Note("This Health is ignored until the first wound, and then counts in full.", "mixed")
        sized = f"Size {number(size)}"
        move = f"{named['strength']} + {named['dexterity']}"
        if plain["move"] != attributes.secondary_attributes(primary)["move"]:
            move = f"{skill_title(rules, 'Athletics')}, as it beats {move}"
        formulas = {
            "move": move,
            "perception": f"{named['intelligence']} + {named['willpower']}",
            "initiative": f"{named['dexterity']} + {named['intelligence']}",
            "defense": f"{named['body']} + {named['dexterity']} − {sized}",
            "stun": named["body"],
            "health": f"{named['body']} + {named['willpower']} + {sized}",
        }
        for name in formulas:
            if bonus := values[name] - plain[name]:
                formulas[name] += f", with a bonus of {signed(bonus)}"
        yield Working(
            [
                Step(f"{name.title()} {shown[name]} = {formula}", f"secondary-attributes#{name}")
                for name, formula in formulas.items()
            ]
        )

    return Result(values, explain)


@calculator("Size", "What being large or small changes.", rule="size")
def size(rules: Rulebook, *, size: Size = 1) -> Result:
    modifier, cap = attributes.size_modifier(size), attributes.max_body_strength(rules, size)

    def explain() -> Explanation:
        yield Headline(
            "attack_defense", f"to attacks, Defense and Stealth at Size {number(size)}", text=signed(modifier)
        )
        unknown = "None known" if cap is None else ""
        yield Stats(
            [
                Stat("health", "Health", text=signed(size)),
                Stat("max_body_strength", "Most Body or Strength", text=unknown),
            ]
        )
        if (row := rules.sizes.get(str(size))) is None:
            yield Note("The table has no such row. The Size is allowed, and no cap is known for it.")
        elif looks := [each for each in (row.example, row.length, row.weight) if each]:
            yield Note(" · ".join(looks))
        yield Working([Step("Size comes off attacks, Defense and Stealth, and adds to Health", "size")])

    return Result({"attack_defense": modifier, "health": size, "max_body_strength": cap}, explain)


@calculator("Move", "How far you go, swim, climb and jump.", rule="move")
def move(
    rules: Rulebook,
    *,
    move: Annotated[int, Number("Move", 0, 2 * MOST_RATING)] = 5,
    running_start: Annotated[bool, Flag("Running start for jumps")] = True,
) -> Result:
    def explain() -> Explanation:
        yield Headline("combat_ft", f"in a combat turn at Move {move}", "ft")
        yield Stats(
            [
                Stat("run_ft", "Run, a turn", "ft"),
                Stat("sprint_ft", "Sprint, a turn", "ft"),
                Stat("swim_ft", "Swim, a turn", "ft"),
                Stat("climb_ft", "Climb, a turn", "ft"),
                Stat("long_jump_ft", "Long jump", "ft"),
                Stat("high_jump_ft", "High jump", "ft"),
                Stat("walk_miles", "Walk, an hour", "mi"),
                Stat("run_miles", "Run, an hour", "mi"),
            ]
        )
        if move > rules.move_table_ends:
            yield Note(
                f"This is beyond the table, which ends at Move {rules.move_table_ends}. Its pattern is carried on."
            )
        steps = [
            Step(f"Move {move} × {rules.feet_per_move} ft a turn", "move"),
            Step(
                f"Swimming, climbing and long jumps use Move ÷ {rules.slow_move_divisor}", "move#swimming-and-climbing"
            ),
        ]
        if not running_start:
            steps.append(Step(f"A standing jump goes {number(rules.standing_jump_share)} × as far", "move#jumping"))
        yield Working(steps)

    return Result(attributes.distances(rules, move, running_start), explain)


@calculator("Experience cost", "The price of raising anything.", rule="creation#experience")
def experience(
    rules: Rulebook,
    *,
    purchase: Annotated[str, Choice("Raise", PURCHASES)] = "skill",
    current: Annotated[int, Number("From level", 0, MOST_ATTRIBUTE)] = 2,
    wanted: Annotated[int, Number("To level", 0, MOST_ATTRIBUTE)] = 3,
) -> Result:
    if wanted < current:
        raise InputError("wanted", f"must be at least {current}, the level that you have")
    if purchase == "specialization" and wanted > rules.max_specialization:
        raise InputError("wanted", f"must be at most {rules.max_specialization} for a specialization")
    prices = {level: experience_cost(rules, purchase, level) for level in range(current + 1, wanted + 1)}
    steps = [Step(f"{level - 1} to {level} costs {price}", "creation#experience") for level, price in prices.items()]
    headline = Headline("cost", f"experience to go from {current} to {wanted}")
    return Result({"cost": sum(prices.values())}, [headline, Working(steps)] if steps else [headline])
