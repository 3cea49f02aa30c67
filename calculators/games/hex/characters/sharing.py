"""Stat blocks for the roster's Paste and for Share. Their reader is large, so it loads only when one is used."""

from collections.abc import Iterator

from calculators import Rulebook
from calculators.games.hex.characters.model import Character
from calculators.view.screens import Imported, SharedText


def read_pasted(rules: Rulebook, text: str) -> Imported:
    from calculators.games.hex.characters.blocks import from_text

    return from_text(rules, text)


def shared_texts(rules: Rulebook, character: Character) -> Iterator[SharedText]:
    from calculators.games.hex.characters.blocks import to_block
    from calculators.games.hex.statblocks import write_block

    text = write_block(rules, to_block(rules, character))
    yield SharedText("Stat block", text, "Every rating, without wounds, notes or the ledger.")
