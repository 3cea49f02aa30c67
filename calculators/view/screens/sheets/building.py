"""The editor's screen: everything that a character is made of, under live budgets."""

from calculators.core.screen import screen
from calculators.view.html import Content, tag
from calculators.view.screens.sheets.blocks import Values
from calculators.view.screens.sheets.budgets import budget_bar, rules_check
from calculators.view.screens.sheets.declaration import sheet_of
from calculators.view.screens.sheets.drawing import draw_values, own_links, page_header, screen_link
from calculators.view.screens.sheets.editor import Editor
from calculators.view.screens.sheets.edits import EDITOR_ACTIONS
from calculators.view.screens.sheets.saved import addressed
from calculators.view.screens.visit import Visit
from calculators.view.screens.widgets import address


def editor_frame(editor: Editor, *content: Content, buttons: Content = None) -> Content:
    """Puts the character's name and budgets above `content`, and the rules check below it."""
    visit = editor.visit
    page = sheet_of(visit).page(visit.rules, addressed(visit)[1])
    return (
        page_header(visit, editor.character, buttons, screen_link("Sheet", "sheet", editor.id)),
        budget_bar(page),
        content,
        rules_check(editor.id, page),
    )


@screen("Edit", actions=EDITOR_ACTIONS, undo=True, parent="sheet")
def build(visit: Visit) -> Content:
    sheet, (identity, character) = sheet_of(visit), addressed(visit)
    editor = Editor(visit, identity, character)
    if own := sheet.options.get("editor"):
        content = own(editor)
    else:
        derived = [block for block in sheet.page(visit.rules, character).blocks if isinstance(block, Values)]
        content = editor.everything(), [editor.section(block.title, draw_values(block)) for block in derived]
    done = tag("a", "Done", href=address("sheet", id=identity), class_="button primary")
    return editor_frame(editor, content), tag("div", own_links(visit, identity), done, class_="buttons grow")
