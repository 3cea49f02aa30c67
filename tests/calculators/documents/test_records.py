import json
from collections.abc import Mapping
from typing import Annotated, Literal

import pytest
from hypothesis import given

from calculators import Choice, InputError, Number, Text, from_rules
from calculators.view.screens import Character, Document, Record, Rows, kind_of
from tests.support.characters import json_values


class Spell(Record):
    name: Annotated[str, Text("Spell", 10)]
    school: Literal["fire", "ice"] = "ice"
    charges: Annotated[int | None, Number("Charges", 0, 9)] = 3


def _renamed(data):
    return {"name": data.pop("title"), **data}


def _halved(data):
    return data | {"level": data["level"] // 2}


class Mage(Document, name="test.mage", version=3, migrations={1: _renamed, 2: _halved}):
    name: Annotated[str, Text("Name", 20)] = ""
    level: Annotated[int, Number("Level", 1, 20)] = 1
    luck: Annotated[int, Number("Luck", 0, from_rules("most_luck"))] = 0
    order: Annotated[str, Choice("Order", from_rules("orders"))] = "grey"
    scores: Annotated[Mapping[str, int], Number("Score", 3, 18), Rows(most=2)]
    spells: Annotated[tuple[Spell, ...], Rows("Spells", most=2, key="name")] = ()
    favourite: Spell | None = None
    rolled: tuple[int, ...] = ()
    titles: tuple[str, ...] = ()
    retired: bool = False

    def validate(self):
        if self.retired and self.spells:
            raise InputError("retired", "cannot keep spells")


MAGE = kind_of(Mage)


def opened(version=3, **fields):
    return MAGE.opened({"version": version, **fields})


def test_a_document_reads_back_as_it_was_written():
    mage = Mage("Ida", 3, scores={"wit": 9}, spells=(Spell("Spark", "fire", None),), favourite=Spell("Hail"))
    mage = mage._replace(rolled=(1, 2), titles=("Dame",))
    assert MAGE.parse(MAGE.text(mage)) == mage
    assert hash(MAGE.parse(MAGE.text(mage))) == hash(mage)
    assert opened() == Mage()


def test_undeclared_fields_outlive_an_edit_at_any_depth():
    mage = opened(portrait="x", spells=[{"name": "Spark", "colour": [1]}])
    edited = mage._replace(level=2, spells=(mage.spells[0]._replace(charges=1),))
    saved = json.loads(MAGE.text(edited))
    assert (saved["portrait"], saved["spells"][0]["colour"], saved["spells"][0]["charges"]) == ("x", [1], 1)


def test_older_versions_go_through_each_migration_in_order():
    assert opened(1, title="Ida", level=8) == Mage("Ida", 4)
    assert opened(2, name="Ida", level=8) == Mage("Ida", 4)
    with pytest.raises(InputError, match="2 could not be brought up to date"):
        opened(2, level="high")
    with pytest.raises(InputError, match="newer version"):
        opened(4)


@pytest.mark.parametrize(
    ("fields", "message"),
    [
        ({"level": 21}, "level: must be a whole number from 1 to 20"),
        ({"level": True}, "level: must be a whole number"),
        ({"name": "x" * 21}, "name: must be text of at most 20"),
        ({"scores": {"wit": 2}}, "scores.wit: must be a whole number from 3 to 18"),
        ({"scores": dict.fromkeys("abc", 9)}, "scores: must be at most 2"),
        ({"spells": [{"school": "mud"}]}, "spells[0].school: must be one of fire, ice"),
        ({"spells": [{"name": "a"}, {"name": "a"}]}, "spells: has “a” twice"),
        ({"favourite": {"charges": 10}}, "favourite.charges: must be"),
        ({"rolled": ["1"]}, "rolled: must be whole numbers"),
        ({"retired": True, "spells": [{}]}, "retired: cannot keep spells"),
    ],
)
def test_a_refusal_names_the_field(fields, message):
    with pytest.raises(InputError) as refused:
        opened(**fields)
    assert str(refused.value).startswith(message)


def test_limits_that_a_house_rule_can_change_never_make_a_document_unreadable():
    assert opened(luck=500, order="abolished") == Mage(luck=500, order="abolished")


def test_what_would_not_read_back_is_not_written():
    with pytest.raises(InputError, match="level"):
        MAGE.text(Mage(level=0))


@given(json_values)
def test_any_json_is_read_or_refused(value):
    for name in ("level", "scores", "spells", "favourite", "rolled", "titles", "order"):
        try:
            mage = opened(**{name: value})
        except InputError:
            continue
        assert MAGE.parse(MAGE.text(mage)) == mage


def test_a_record_cannot_be_changed_in_place():
    with pytest.raises(AttributeError, match="_replace"):
        Mage().level = 2
    with pytest.raises(TypeError, match="levle"):
        Mage()._replace(levle=2)


def test_a_mistake_in_a_declaration_is_raised_by_its_class_statement():
    with pytest.raises(TypeError, match=r"Heavy: “weight” cannot be stored"):

        class Heavy(Record):
            weight: float = 0.5

    with pytest.raises(TypeError, match="“title” needs another name"):

        class Noble(Character, name="test.noble"):
            title: str = ""

    with pytest.raises(TypeError, match=r"Later: version 2 needs migrations=\{1"):

        class Later(Document, name="test.later", version=2):
            pass
