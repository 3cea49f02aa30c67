"""An attempt's odds, and its dice. Each attempt has dice of its own, which stand as a calculator's do."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any, NamedTuple

from calculators.core.errors import InputError
from calculators.core.fields import Field
from calculators.core.library import Library
from calculators.core.result import CHANCE, Headline, Ruling
from calculators.core.table_dice import Act, Question, TableDice
from calculators.core.wording import capitalized
from calculators.view.screens.party.declaration import Attempt, Plan
from calculators.view.screens.visit import Visit
from calculators.view.values import shown


class Odds(NamedTuple):
    """The calculator's headline. `name` is its value's, and `chance` is None unless it is one."""

    name: str
    text: str
    sentence: str = ""
    chance: Fraction | None = None


class Thrown(NamedTuple):
    ruling: Ruling | None = None
    problem: str = ""


def odds_of(library: Library, attempt: Attempt) -> Odds:
    try:
        result = library.calculator(attempt.calculator).answer(attempt.inputs)
    except InputError as error:
        return Odds("", "—", f"{capitalized(str(error))}.")
    # The headline comes first, so the charts after it are never made.
    blocks = result.explanation() if callable(result.explanation) else result.explanation
    headline = next((block for block in blocks if isinstance(block, Headline)), None)
    if headline is None:
        return Odds("", "")
    chance = result.values.get(headline.name) if headline.unit == CHANCE else None
    return Odds(headline.name, shown(headline, result.values), headline.sentence, chance)


def real_dice_of(library: Library, attempt: Attempt) -> list[Field]:
    fields = library.calculator(attempt.calculator).fields
    first = [field for field in fields.values() if field.real_dice][:1]
    return [fields[name] for name in attempt.real_dice] or first


def all_attempts(plan: Plan) -> list[Attempt]:
    """The opposition comes first, as the others are judged by its result."""
    return [plan.opposition.attempt, *plan.attempts] if plan.opposition else list(plan.attempts)


class GroupDice:
    """The dice of one group roll. They last in `scratch`, by attempt."""

    def __init__(self, visit: Visit, plan: Plan) -> None:
        self._library, self._plan = visit.library, plan
        self._rows: dict[str, dict[str, Any]] = {key: dict(row) for key, row in visit.scratch.get("dice", {}).items()}
        visit.scratch["dice"] = self._rows

    def typed(self, attempt: Attempt) -> Mapping[str, str]:
        typed: dict[str, str] = self._rows.get(attempt.key, {}).get("typed", {})
        return typed

    def enter(self, attempt: Attempt, name: str, text: str) -> None:
        typed = {**self.typed(attempt), name: text}
        self._rows.setdefault(attempt.key, {}).update(typed=typed, is_newly_typed=any(typed.values()))

    def roll(self, button: str) -> None:
        """Rolls for all who share the button, but for those whose real dice have just been typed."""
        rolling, kept = self._rolled_by(button), self.kept_by(button)
        for key in self._rows.keys() - rolling.keys():
            del self._rows[key]
        self.thrown({key: "settle" if key in kept else "roll" for key in rolling})
        for row in self._rows.values():
            row["is_newly_typed"] = False

    def thrown(self, acts: Mapping[str, Act] | None = None) -> dict[str, Thrown]:
        """What each attempt's dice decided, by key."""
        thrown: dict[str, Thrown] = {}
        against: dict[str, Any] = {}
        opposition = self._plan.opposition
        for attempt in all_attempts(self._plan):
            each = thrown[attempt.key] = self._throw(attempt, against, (acts or {}).get(attempt.key, ""))
            if opposition and attempt is opposition.attempt and each.ruling:
                against = {opposition.into: each.ruling.outcome[opposition.result]}
        return thrown

    def _rolled_by(self, button: str) -> dict[str, Attempt]:
        opposition = self._plan.opposition and self._plan.opposition.attempt
        return {each.key: each for each in all_attempts(self._plan) if each.button == button or each is opposition}

    def kept_by(self, button: str) -> set[str]:
        """Those whose typed dice stand when the button is tapped. If that left nothing to roll, it is the next roll."""
        rolling = self._rolled_by(button)
        settled = {key for key, attempt in rolling.items() if self._is_settled_by_hand(attempt)}
        return set() if settled == rolling.keys() else settled

    def _is_settled_by_hand(self, attempt: Attempt) -> bool:
        if not self._rows.get(attempt.key, {}).get("is_newly_typed"):
            return False
        opposition = self._plan.opposition
        # Any result stands in for the opposition's, which is not this attempt's to roll.
        against = {opposition.into: 0} if opposition and attempt is not opposition.attempt else {}
        try:
            return not self._question(attempt, against).leaves_dice_to_roll()
        except InputError:
            return True

    def _question(self, attempt: Attempt, against: Mapping[str, Any]) -> Question:
        calculator = self._library.calculator(attempt.calculator)
        blanks = {field.name: field.default for field in real_dice_of(self._library, attempt)}
        typed = {name: text for name, text in self.typed(attempt).items() if name in blanks}
        return Question(calculator.run, calculator.parse({**attempt.inputs, **against, **typed}), blanks)

    def _throw(self, attempt: Attempt, against: Mapping[str, Any], act: Act) -> Thrown:
        row = self._rows.get(attempt.key, {})
        if not row and not act:
            return Thrown()
        if act == "roll" and not row.get("is_newly_typed"):
            row = self._rows[attempt.key] = {}
        dice = TableDice(row.get("table"))
        try:
            ruling = dice.answer(self._question(attempt, against), act).ruling
        except InputError as error:
            return Thrown(problem=f"{capitalized(str(error))}.")
        row["table"] = dice.saved()
        if dice.cleared:
            row["typed"] = {}
        return Thrown(ruling)
