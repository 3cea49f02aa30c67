"""The character that an empty roster offers. Her weapons' ratings are our own, as the rules list none."""

from calculators.games.hex.characters.model import Character, Skill, Specialization, Trait, Weapon
from calculators.view.screens import Item

SAMPLE = Character(
    "Nell Farraday",
    {"body": 3, "dexterity": 3, "strength": 2, "charisma": 2, "intelligence": 3, "willpower": 2},
    archetype="Explorer",
    motivation="Truth",
    skills=(
        Skill("Athletics", 3, "strength", (Specialization("Climbing"),)),
        Skill("Firearms", 3, "dexterity", (Specialization("Pistols"),)),
        Skill("Melee", 2, "strength"),
        Skill("Stealth", 2, "dexterity"),
        Skill("Survival", 4, "intelligence"),
    ),
    traits=(Trait("t1", "Wealth", "resource"),),
    flaw="Must see what is round the next corner",
    weapons=(
        Weapon("w1", "Revolver", 2, skill="Firearms", specialization="Pistols", shots=6, capacity=6),
        Weapon("w2", "Machete", 2, skill="Melee"),
    ),
    style=3,
    gear=(Item("Rope"), Item("Carbide lamp"), Item("Cartridges", 24)),
    money=40,
    notes="A sample, with made-up weapons. Change anything, or delete her.",
)
