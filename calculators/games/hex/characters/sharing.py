"""What HEX adds to sharing: the character as a stat block."""

from collections.abc import Iterator

from calculators import Rulebook
from calculators.games.hex.characters.model import Character
from calculators.view.screens.sharing import SharedText


def shared_texts(rules: Rulebook, character: Character) -> Iterator[SharedText]:
    from calculators.games.hex.characters.blocks import to_block
    from calculators.games.hex.statblocks import write_block

    text = write_block(rules, to_block(rules, character))
    yield SharedText("Stat block", text, "Every rating, without wounds, notes or the ledger.")
