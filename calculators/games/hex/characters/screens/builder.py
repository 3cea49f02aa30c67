"""The builder: everything that a character is made of."""

from collections.abc import Iterator, Sequence

from calculators import Choice, listed, number
from calculators.games.hex.characters.budgets import Ability, Accounts
from calculators.games.hex.characters.changes import path_of
from calculators.games.hex.characters.model import ATTRIBUTES, Character, Skill, Trait, Weapon
from calculators.games.hex.characters.names import skill_title
from calculators.games.hex.characters.ratings import COMBAT_SKILLS, Ratings, bonus_label, bonus_targets, skill_row
from calculators.games.hex.characters.screens.edits import APART, level_field
from calculators.games.hex.characters.screens.pickers import skill_pickers, specialization_picker
from calculators.games.hex.characters.teams import Test
from calculators.games.hex.mechanics.attributes import SECONDARY
from calculators.view.screens import Content, Editor, Html, Values, button, draw_values, tag


def builder(editor: Editor) -> Content:
    character: Character = editor.character
    parts = _Parts(editor)
    unchosen = [name for name in ("archetype", "motivation") if not getattr(character, name).strip()]
    fighting = [skill for skill in character.skills if skill.name in COMBAT_SKILLS]
    best_skill = max(fighting, key=lambda skill: skill.levels).name if fighting else "Brawl"
    trait_adders = [editor.adder("traits", noun=kind.title(), kind=kind) for kind in ("talent", "resource")]
    return (
        editor.fields("name", "archetype", "motivation", "creature", "in_party"),
        editor.section("Attributes", parts.attributes()),
        editor.section("Skills", map(parts.skill, character.skills), skill_pickers(editor, "add_ability")),
        editor.section("Talents and Resources", map(parts.trait, character.traits), editor.buttons(trait_adders)),
        editor.section(
            "Weapons",
            editor.rows("weapons", summary=parts.weapon_line, body=parts.weapon),
            editor.buttons(editor.adder("weapons", skill=best_skill)),
        ),
        editor.section("Gear", editor.rows("gear"), editor.buttons(editor.adder("gear")), editor.fields("money")),
        editor.section("Flaw and notes", editor.fields("flaw", "notes")),
        bool(unchosen and not character.creature) and tag("p", f"No {listed(unchosen, 'or')} yet."),
    )


class _Parts:
    def __init__(self, editor: Editor) -> None:
        self.editor, self.rules, self.character = editor, editor.rules, editor.character
        self.accounts, self.ratings = Accounts(self.rules, self.character), Ratings(self.rules, self.character)

    def _level(self, ability: Ability, label: str, hint: str = "") -> Html:
        """A stepper for the level that creation points paid for."""
        bought = self.accounts.bought[ability]
        hint = ", ".join(filter(None, (f"+{bought} from experience" if bought else "", hint)))
        field, action = level_field(ability, label, hint), self.editor.does("set_level", ability=ability)
        return self.editor.own_control(path_of(ability), field, self.accounts.base[ability], action)

    def _remover(self, ability: Ability, name: str) -> Html:
        return self.editor.remover(name, self.editor.does("remove_ability", ability=ability))

    def _as_printed(self, label: str, printed: int | None, *path: str) -> Content:
        if printed is None:
            return None
        drop = button("Use the formula", self.editor.does("remove_at", path=path), class_="quiet")
        return tag("p", tag("span", f"{label} is {number(printed)}, as printed."), drop, class_="beside")

    def attributes(self) -> Content:
        character, ratings = self.character, self.ratings
        hints = {key: f"{ratings.primary[key]} with bonuses" if ratings.bonus(key) else "" for key in ATTRIBUTES}
        steppers = [
            self._level(Ability("attribute", key), self.rules.attributes[key].name, hints[key]) for key in hints
        ]
        size = bool(character.creature or character.size) and self.editor.control("size")
        return (
            tag("div", steppers, size, class_="fields"),
            draw_values(Values("", {key.title(): ratings.figure(key) for key in SECONDARY})),
            [self._as_printed(key.title(), value, "printed", key) for key, value in character.printed.items()],
        )

    def skill(self, skill: Skill) -> Html:
        ability, title = Ability("skill", skill.name), self.ratings.title(skill.name)
        path, rating = path_of(ability), self.ratings.skill(skill.name)

        def body() -> Iterator[Content]:
            if not skill_row(self.rules, skill.name):
                based_on = Choice("Based on", {"": "No attribute", **self.rules.attributes})
                yield self.editor.control(*path, "attribute", field=based_on)
            yield self._as_printed(title, skill.printed, *path, "printed")
            for each in skill.specializations:
                narrow = Ability("specialization", skill.name, each.name)
                yield tag("div", self._level(narrow, each.name), self._remover(narrow, each.name), class_="beside")
                yield self._as_printed(each.name, each.printed, *path_of(narrow), "printed")
            yield specialization_picker(self.editor, path, skill, "Specialize", "add_ability")

        about = [
            f"Rating {number(rating.total)}" if rating else "No roll",
            *(each.name for each in skill.specializations),
        ]
        controls = self._level(ability, title), self._remover(ability, title)
        return self.editor.fold(path, (title, " ", tag("small", " · ".join(about))), body, beside=controls)

    def trait(self, trait: Trait) -> Html:
        ability = Ability("talent", trait.id)
        path, line = path_of(ability), (trait.title, " ", tag("small", trait.kind.title()))
        controls = self._level(ability, f"Level of {trait.title}"), self._remover(ability, trait.title)
        return self.editor.fold(
            path, line, lambda: (self.editor.fields("name", "notes", at=path), self._bonuses(path, trait)), controls
        )

    def weapon_line(self, weapon: Weapon) -> Content:
        return weapon.title, " ", tag("small", f"Attack {number(self.ratings.attack(weapon).total)}")

    def weapon(self, path: Sequence[str], weapon: Weapon) -> Content:
        held = _wielding(weapon.skill, weapon.specialization)
        skill = self.editor.own_control(
            (*path, "skill"), self._skills_for(weapon), held, self.editor.does("wield", path=path)
        )
        return (
            tag("div", self.editor.control(*path, "name"), skill, class_="fields"),
            self.editor.fields("rating", "lethal", "shots", "capacity", at=path),
            self._as_printed("The attack", weapon.printed, *path, "printed"),
            self._bonuses(path, weapon),
        )

    def _skills_for(self, weapon: Weapon) -> Choice:
        pairs = [(name, "") for name, row in self.rules.skills.items() if not row.specialized]
        for skill in self.character.skills:
            pairs += [(skill.name, ""), *((skill.name, each.name) for each in skill.specializations)]
        pairs += [(weapon.skill, weapon.specialization)] if weapon.skill else []
        pairs.sort(key=lambda pair: (pair[0] not in COMBAT_SKILLS, skill_title(self.rules, pair[0]), pair))
        return Choice("Skill", {"": "None"} | {_wielding(*pair): Test("", *pair).title(self.rules) for pair in pairs})

    def _bonuses(self, owner: Sequence[str], record: Trait | Weapon) -> Iterator[Content]:
        editor, path = self.editor, (*owner, "bonuses")
        for target in record.bonuses:
            label = f"{bonus_label(self.rules, target)} bonus"
            remove = editor.remover(label, editor.does("remove_at", path=(*path, target)))
            yield tag("div", editor.control(*path, target, label=label), remove, class_="beside")
        targets = Choice("Bonus to", bonus_targets(self.rules, self.character))
        usual = "attack" if isinstance(record, Weapon) else ATTRIBUTES[0]
        yield editor.chooser(path, "Add a bonus", targets, usual, "add_bonus", path=path)


def _wielding(skill: str, specialization: str) -> str:
    return skill + APART + specialization if skill and specialization else skill
