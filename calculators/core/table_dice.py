"""Which dice stand while a question changes. Calculators and screens all decide it here.

- A real die, typed in, always counts. Rolled dice fill in for those that were not typed.
- Roll keeps the typed dice if they leave something to roll. Otherwise it starts the next roll.
- Typing one side's dice keeps the other side's rolled ones. But a character's own dice open their next roll.
- A roll is listed among the earlier ones as it was judged when its dice fell.
"""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import Any, Literal, NamedTuple

from calculators.core.errors import InputError
from calculators.core.result import Result, Ruling
from calculators.dice.rolling import Roller, fresh_seed

# No act is an edit. "settle" says that the typing is over, and "clear" takes all the dice off the table.
Act = Literal["", "roll", "settle", "clear"]

_MOST_EARLIER = 5
_THROWS_LISTED = 2
_TRIAL_SEED = "trial"


class Question(NamedTuple):
    """`blanks` has the empty value of each input that holds real dice, the one that opens the roll first.

    `purse` has what is left to spend of each input that must be paid for. `is_own` says that the opening
    dice are one character's, whose rolls are counted.
    """

    ask: Callable[[Mapping[str, Any], Roller | None], Result]
    inputs: Mapping[str, Any]
    blanks: Mapping[str, Any]
    purse: Mapping[str, int] = MappingProxyType({})
    is_own: bool = False

    def written(self) -> dict[str, str]:
        """The inputs in a form that can be saved and compared. Real dice that were not typed are left out."""
        return {
            name: repr(value)
            for name, value in self.inputs.items()
            if name not in self.blanks or value != self.blanks[name]
        }

    def typed_dice(self) -> set[str]:
        return self.blanks.keys() & self.written().keys()

    def without_dice(self) -> "Question":
        return self._replace(inputs={**self.inputs, **self.blanks})

    def leaves_dice_to_roll(self) -> bool:
        return self.ask(self.inputs, Roller(_TRIAL_SEED)).ruling != self.ask(self.inputs, None).ruling


class TableDice:
    """The roll on show, and those before it. Make one from `saved()` for each question, as it lives in the page."""

    def __init__(self, saved: Mapping[str, Any] | None = None) -> None:
        saved = saved or {}
        self.seed: str | None = saved.get("seed")
        self.earlier: list[str] = saved.get("earlier", [])
        self._handfuls: list[str] = saved.get("handfuls", [])
        """The names of the rolled dice that are on show."""
        self._rolled_with: dict[str, str] = saved.get("rolled_with", {})
        self._last_asked: dict[str, str] = saved.get("last_asked", {})
        self._verdict: str = saved.get("verdict", "")
        """How the roll on show will be listed."""
        self._draft: str = saved.get("draft", "")
        """The verdict on dice that are still being typed, which may be the 1 of a 17."""
        self._paid: dict[str, int] = saved.get("paid", {})
        self._reported: str | None = saved.get("reported")
        """The outcome as it was last reported, or None until this roll's dice have fallen."""

        self.button = "Roll"
        self.cleared = False
        """Whether the typed dice made way for the next roll, so that their fields must be emptied."""
        self.has_news = False
        """Whether this question rolled or typed dice, or changed the outcome or the cost of those that stand."""
        self.is_new_roll = False
        """Whether this is the first news of the roll on show."""
        self.spent: dict[str, int] = {}
        """What this question took from the purse."""

    def saved(self) -> dict[str, Any]:
        return {
            "seed": self.seed,
            "earlier": self.earlier,
            "handfuls": self._handfuls,
            "rolled_with": self._rolled_with,
            "last_asked": self._last_asked,
            "verdict": self._verdict,
            "draft": self._draft,
            "paid": self._paid,
            "reported": self._reported,
        }

    def answer(self, question: Question, act: Act = "") -> Result:
        """After an InputError, keep what was saved before."""
        reported = self._reported
        edited = _differing(question.written(), self._last_asked)
        edited_dice = edited & question.blanks.keys()
        self._take_edits(question, edited, act)
        if act == "clear" or (act == "roll" and not self._roll_keeps_typed_dice(question, edited_dice)):
            question = self._clear(question, edited_dice)
        if act == "roll":
            self.seed, self._rolled_with = fresh_seed(), question.written()

        roller = self._roller()
        result = question.ask(question.inputs, roller)
        self._last_asked = question.written()
        self._handfuls = sorted(roller.handfuls) if roller else []

        has_fallen = result.ruling is not None and bool(edited_dice or act == "roll")
        self._note_verdict(result.ruling, act, edited_dice)
        self._report(result.ruling, has_fallen, reported)
        self._pay(question, has_dice=result.ruling is not None)
        if result.ruling:
            self.button = "Roll the rest" if self._roll_keeps_typed_dice(question, set()) else "Roll again"
        return result

    def move_to(self, question: Question) -> None:
        """For dice that were saved with another question: its roll is over.

        Real dice that come with the new one, as in a link, fell earlier, and are not listed or paid for again.
        """
        self._settle()
        self._put_away()
        self._last_asked = question.written()
        if question.typed_dice():
            self._paid = {name: question.inputs[name] for name in question.purse}

    def _take_edits(self, question: Question, edited: set[str], act: Act) -> None:
        if edited & question.blanks.keys():
            self._draft = ""
        elif act or edited:
            self._settle()
        if self.seed and not self._rolled_dice_stand(question, edited):
            self._put_away()

    def _clear(self, question: Question, edited_dice: set[str]) -> Question:
        """Ends the roll on show, and gives the question without its typed dice."""
        if edited_dice and question.typed_dice():
            self._verdict = _in_brief(question.ask(question.inputs, self._roller()).ruling) or self._verdict
        self._put_away()
        self.cleared = True
        return question.without_dice()

    def _note_verdict(self, ruling: Ruling | None, act: Act, edited_dice: set[str]) -> None:
        if act == "roll":
            self._verdict = _in_brief(ruling, is_rolled=True)
        elif edited_dice:
            self._draft = _in_brief(ruling)
        if act == "settle":
            self._settle()
        # Dice that were rubbed out with no verdict were a slip, and what was paid holds for the next try.
        if ruling is None and self._verdict:
            self._put_away()

    def _put_away(self) -> None:
        """Lists the roll on show among the earlier ones, and takes its rolled dice off the table."""
        if self._verdict:
            self.earlier = [self._verdict, *self.earlier][:_MOST_EARLIER]
        self.seed = self._reported = None
        self._verdict = self._draft = ""
        self._paid, self._rolled_with = {}, {}

    def _roller(self) -> Roller | None:
        return Roller(self.seed) if self.seed else None

    def _settle(self) -> None:
        self._verdict, self._draft = self._draft or self._verdict, ""

    def _rolled_dice_stand(self, question: Question, edited: set[str]) -> bool:
        # What is paid for is chosen before the dice fall, so a new amount is for the next roll.
        if edited & question.purse.keys():
            return False
        edited_dice = edited & question.blanks.keys()
        if not edited_dice:
            return True
        # The rolled dice answered the real die that is now being replaced.
        if edited_dice & self._rolled_with.keys():
            return False
        # Another question, opened with a real die, is the next player's.
        is_another_question = _differing(question.written(), self._rolled_with) - question.blanks.keys()
        if (is_another_question or question.is_own) and _opening(question) in edited_dice:
            return False
        roller = Roller(self.seed)
        question.ask(question.inputs, roller)
        return not roller.handfuls.isdisjoint(self._handfuls)

    def _roll_keeps_typed_dice(self, question: Question, edited_dice: set[str]) -> bool:
        typed = question.typed_dice()
        is_newly_opened = _opening(question) in typed - self._rolled_with.keys()
        if not typed or (self.seed and not is_newly_opened):
            return False
        try:
            return question.leaves_dice_to_roll()
        except InputError as error:
            # The last player's dice may not fit this player's pool. They were judged, and can make way.
            if error.field in typed and self._verdict and not edited_dice:
                return False
            raise

    def _report(self, ruling: Ruling | None, has_fallen: bool, before: str | None) -> None:
        self.is_new_roll = has_fallen and self._reported is None
        if has_fallen or self._reported is not None:
            self._reported = repr(dict(ruling.outcome) if ruling else {})
        self.has_news = has_fallen or self._reported != before

    def _pay(self, question: Question, has_dice: bool) -> None:
        for name, left in question.purse.items():
            owed = question.inputs[name] - self._paid.get(name, 0)
            if owed > left:
                raise InputError(name, f"must be at most {left}, which is all that you have left")
            if owed > 0 and has_dice:
                self.spent[name], self.has_news = owed, True
                self._paid = {**self._paid, name: question.inputs[name]}


def _opening(question: Question) -> str:
    return next(iter(question.blanks), "")


def _differing(one: Mapping[str, str], other: Mapping[str, str]) -> set[str]:
    return {name for name, _ in one.items() ^ other.items()}


def _in_brief(ruling: Ruling | None, *, is_rolled: bool = False) -> str:
    """A line for the list of earlier rolls. Typed dice without an outcome only ask for the rest."""
    if ruling is None or not (ruling.outcome or is_rolled):
        return ""
    totals = " · ".join(throw.total for throw in ruling.throws[-_THROWS_LISTED:])
    return f"{ruling.text} ({totals})" if totals else ruling.text
