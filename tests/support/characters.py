"""Characters to test with."""

import json

from hypothesis import strategies as st

from calculators.games.hex.characters.model import (
    ATTRIBUTES,
    CHARACTER,
    Character,
    Skill,
    Specialization,
    Trait,
    Weapon,
)
from calculators.games.hex.characters.ratings import bonus_targets, family
from calculators.games.hex.mechanics.attributes import SECONDARY
from tests.support.questions import LIBRARY
from tests.support.screens import sample_documents

RULES = LIBRARY.games["hex"].rules
MINA, CRAWLER = (CHARACTER.opened(sample_documents()[f"hex.character/{name}"]) for name in ("mina", "crawler"))


# At the limits on skills, traits and weapons, with as many specializations as the limit on length leaves room for.
LARGEST = MINA._replace(
    skills=tuple(
        Skill(f"Skill {place}", 3, "body", tuple(Specialization(f"S{each}") for each in range(20)))
        for place in range(200)
    ),
    traits=tuple(Trait(f"t{place}", f"Trait {place}", bonuses={"attack": place % 2}) for place in range(100)),
    weapons=tuple(Weapon(f"w{place}", f"Weapon {place}", 2, skill=f"Skill {place}") for place in range(100)),
    ledger=(),
)


def crowd(count):
    """As stored: that many characters, each as full as Mina."""
    mina = sample_documents()["hex.character/mina"]
    return {f"hex.character/c{place}": json.dumps(mina | {"name": f"Hero {place}"}) for place in range(count)}


def _builds(record, *values, **named):
    """Hypothesis would otherwise invent the fields that are left to their defaults."""
    return st.builds(lambda *given, **keywords: record(*given, **keywords), *values, **named)


_names = st.sampled_from(["Ida", "Lucky 7", "Body 2", "Zoë O’Hara", "<b>&amp;", "Colt .45", "None", "Sword (rusty)"])
_printed = st.none() | st.integers(0, 20)
_bonuses = st.dictionaries(
    st.sampled_from(list(bonus_targets(RULES, MINA._replace(skills=())))), st.integers(-2, 3), max_size=2
)
_skill_names = [*(name for name, row in RULES.skills.items() if not row.specialized), "Science: Geology", "Art: Music"]
_narrower = _builds(Specialization, st.sampled_from(["Rifles", "Deep Caves", "Lies"]), st.integers(1, 3), _printed)


@st.composite
def _skills(draw):
    name = draw(st.sampled_from(_skill_names))
    narrower = draw(st.lists(_narrower, max_size=2, unique_by=lambda each: each.name))
    return Skill(name, draw(st.integers(1, 6)), RULES.skills[family(name)].attribute, tuple(narrower), draw(_printed))


def _several(records, key):
    return st.lists(records, max_size=4, unique_by=(lambda each: getattr(each, "id", each.name), key)).map(tuple)


_ids = st.sampled_from("abcdef")
characters = _builds(
    Character,
    name=_names,
    attributes=st.fixed_dictionaries(dict.fromkeys(ATTRIBUTES, st.integers(0, 10))),
    creature=st.booleans(),
    archetype=st.sampled_from(["", "Doctor"]),
    motivation=st.sampled_from(["", "Fame"]),
    size=st.integers(-4, 8),
    skills=_several(_skills(), lambda each: each.name),
    traits=_several(
        _builds(Trait, _ids, _names, st.sampled_from(["talent", "resource"]), st.integers(1, 3), _bonuses),
        lambda each: each.name,
    ),
    flaw=st.sampled_from(["", "Stubborn", "Mute\nUnlucky"]),
    weapons=_several(
        _builds(
            Weapon,
            _ids,
            _names,
            st.integers(0, 6),
            st.booleans(),
            st.sampled_from(["", "Brawl", "Firearms"]),
            st.just("Rifles"),
            _bonuses,
            _printed,
        ),
        lambda each: each.name,
    ),
    printed=st.dictionaries(st.sampled_from(SECONDARY), st.integers(0, 30), max_size=2),
    lethal=st.integers(0, 12),
    nonlethal=st.integers(0, 4),
    style=st.integers(0, 9),
)

json_values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats(allow_nan=False, allow_infinity=False) | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["name", "id", "body", "x"]), inner),
    max_leaves=6,
)
