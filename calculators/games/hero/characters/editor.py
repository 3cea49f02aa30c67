"""The editor of a HERO character. Each Skill shows its roll and cost, and asks only what its kind needs."""

from collections.abc import Sequence

from calculators import counted, signed
from calculators.games.hero.characters.model import FIELDS_BY_KIND, Hero, Skill, SkillLevel
from calculators.games.hero.skill_rolls import roll_text
from calculators.view.screens import Content, Editor, tag


def cost_text(cost: int | None) -> str:
    return "no price" if cost is None else counted(cost, "pt")


def edit_hero(editor: Editor) -> Content:
    hero: Hero = editor.character

    def skill_line(skill: Skill) -> Content:
        rated = skill.rated(editor.rules, hero.characteristic(skill.characteristic))
        roll = "" if rated.roll is None else f"{roll_text(rated.roll)}, "
        return rated.name, " ", tag("small", rated.basis and f"{rated.basis} ", roll, cost_text(rated.cost))

    def skill_fields(path: Sequence[str], skill: Skill) -> Content:
        return editor.fields("name", "kind", *FIELDS_BY_KIND.get(skill.kind, ()), at=path)

    def level_line(level: SkillLevel) -> Content:
        return f"{signed(level.levels)} {level.name}", " ", tag("small", cost_text(level.cost))

    skills = editor.rows("skills", summary=skill_line, body=skill_fields)
    levels = editor.rows("levels", summary=level_line)
    return (
        editor.fields("name"),
        editor.section("Characteristics", editor.fields("characteristics", "perception")),
        editor.section("Skills", skills, editor.buttons(editor.adder("skills"))),
        editor.section("Skill Levels", levels, editor.buttons(editor.adder("levels"))),
        editor.section(
            "In a fight", editor.fields("stun", "body", "end", "rec", "ocv", "dcv", "omcv", "dmcv", "pd", "ed", "spd")
        ),
        editor.fields("points", "notes", "in_party"),
    )
