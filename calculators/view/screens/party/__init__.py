"""The Party screen, which every game with a sheet has. Pass a `Party` to `@sheet` to add the game's own rules."""

from calculators.view.screens.party.declaration import Attempt, Grant, LongTasks, Opposition, Party, Plan
from calculators.view.screens.party.group import Group
from calculators.view.screens.party.ways import as_one, contest, each_rolls

__all__ = ["Attempt", "Grant", "Group", "LongTasks", "Opposition", "Party", "Plan", "as_one", "contest", "each_rolls"]
