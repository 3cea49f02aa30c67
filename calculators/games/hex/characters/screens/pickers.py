"""Naming a new skill, discipline or specialization, in the builder or with experience."""

from calculators import Row
from calculators.games.hex.characters.model import Skill
from calculators.view.screens import Content, Editor, Html


def skill_pickers(editor: Editor, action: str) -> Content:
    rows, owned = editor.rules.skills.values(), {skill.name for skill in editor.character.skills}

    def discipline_picker(row: Row) -> Html:
        options = (each for each in row.specializations if f"{row.key}: {each}" not in owned)
        key = "disciplines", row.key
        return editor.picker(key, row.name, options, "Another discipline", action, family=row.key, closes=key[:1])

    general = sorted((row.name for row in rows if not row.specialized and row.key not in owned), key=str.casefold)
    return (
        editor.picker(["learn"], "Add a skill", general, "Another skill", action),
        editor.fold(
            ["disciplines"], "Add a discipline", lambda: [discipline_picker(row) for row in rows if row.specialized]
        ),
    )


def specialization_picker(editor: Editor, key: tuple[str, ...], skill: Skill, title: str, action: str) -> Html:
    """`key` is that of the fold that it is in, which closes with it."""
    row, owned = editor.rules.skills.get(skill.name), {each.name for each in skill.specializations}
    options = [name for name in row.specializations if name not in owned] if row and not row.specialized else []
    other = "Another specialization"
    return editor.picker((*key, skill.name), title, options, other, action, skill=skill.name, closes=key)
