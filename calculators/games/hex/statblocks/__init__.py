"""Stat blocks: the text that players paste, read by label and written back."""

from calculators.games.hex.statblocks.bonuses import split_bonuses
from calculators.games.hex.statblocks.equipment import gear_text, sort_equipment
from calculators.games.hex.statblocks.formulas import discrepancies, full_attributes
from calculators.games.hex.statblocks.model import (
    LONGEST_TEXT,
    NON_PLAYER,
    PLAYER,
    Notice,
    Reading,
    Skill,
    StatBlock,
    Weapon,
    abridged,
)
from calculators.games.hex.statblocks.reader import read_block, read_blocks
from calculators.games.hex.statblocks.writer import write_block

__all__ = [
    "LONGEST_TEXT",
    "NON_PLAYER",
    "PLAYER",
    "Notice",
    "Reading",
    "Skill",
    "StatBlock",
    "Weapon",
    "abridged",
    "discrepancies",
    "full_attributes",
    "gear_text",
    "read_block",
    "read_blocks",
    "sort_equipment",
    "split_bonuses",
    "write_block",
]
