"""Parts for any game's tracker: a log, tags, copies' names, saved lists, and answers that fill in gradually."""

from calculators.documents.copies import counted_names, name_and_copies, numbered_name
from calculators.documents.log import Log, logged
from calculators.documents.spread import spread_kind
from calculators.documents.tags import Tag, Tagging, Tags, tag_modifier, unexpired
from calculators.view.screens.trackers.declaring import actions, declared_fields
from calculators.view.screens.trackers.gradual import Gradual
from calculators.view.screens.trackers.lists import (
    LIST_ACTIONS,
    log_list,
    matching,
    saved_list,
    tag_list,
    typed_tag,
    without_tag,
)

__all__ = [
    "LIST_ACTIONS",
    "Gradual",
    "Log",
    "Tag",
    "Tagging",
    "Tags",
    "actions",
    "counted_names",
    "declared_fields",
    "log_list",
    "logged",
    "matching",
    "name_and_copies",
    "numbered_name",
    "saved_list",
    "spread_kind",
    "tag_list",
    "tag_modifier",
    "typed_tag",
    "unexpired",
    "without_tag",
]
