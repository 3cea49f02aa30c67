"""What follows the dice. A word means what it does in the program that has it; r, cs and cf differ between the two."""

import re
from collections.abc import Callable
from itertools import pairwise
from typing import Literal, NamedTuple

from calculators.dice.notation.describing import cut_off_remark, values_text
from calculators.dice.notation.source import Source
from calculators.dice.notation.terms import ENDLESS, PLAIN, Explosion, Keep, Pool, Reroll, Tally, compared

Dialect = Literal["auto", "roll20", "foundry"]

MOST_MODIFIERS = 12
MOST_SIDES_TO_ROLL_AGAIN = 1_000
MOST_EXPLOSIONS = 100
NEGLIGIBLE = 10**9

_REROLLS = ("r", "ro", "rr")
_EXPLOSIONS = ("!", "!!", "!p", "x", "xo")
_KEEPS = ("k", "kh", "kl", "d", "dh", "dl")
_LIMITS = ("min", "max")
# The empty word is Roll20's bare comparison, as in 10d6>5.
_SUCCESSES = ("", "cs", "cf", "even", "odd")
_FAILURES = ("f", "df", "sf")
_SORTS = ("s", "sa", "sd")
_IN_ORDER = (_REROLLS, _EXPLOSIONS, _KEEPS + _LIMITS, _SUCCESSES, _FAILURES, ("ms",))
_STAGES = {word: stage for stage, words in enumerate(_IN_ORDER) for word in words}
_ONLY_FOUNDRY = ("rr", "x", "xo", "min", "max", "even", "odd", "df", "sf", "ms")
_IN_BOTH = ("r", "cs", "cf")

_MODIFIER = re.compile(
    r"(?P<keep>k[hl]?|d(?!f)[hl]?|min|max)(?P<amount>[0-9]+)?"
    r"|(?P<alone>even|odd|s(?!f)[ad]?)"
    r"|(?P<capped>x(?P<cap>[0-9]{1,7}))(?P<test>[<>]=?|=)(?P<face>[0-9]+)"
    r"|(?P<word>r[ro]?|![!p]?|xo?|c[sf]|[ds]?f|ms|(?=[<>=]))"
    r"(?P<operator>[<>]=?|=)?(?P<number>(?<=[<>=])-?[0-9]+|[0-9]+)?"
)
# Also the end of the text, which is in any string.
_NO_MODIFIER = "+-*/),}"
_ONLY_WORDS = re.compile(f"(?:{'|'.join(sorted([*_STAGES, *_SORTS], key=len, reverse=True))})++")


class Modifier(NamedTuple):
    word: str
    operator: str
    number: int | None
    at: int
    cap: int | None = None

    def __str__(self) -> str:
        return "".join(str(part) for part in (self.word, self.cap, self.operator, self.number) if part is not None)


class ModifierReader:
    """`bracketed` reads a fixed number in brackets, as in 1d20<[[10+2]]."""

    def __init__(self, source: Source, dialect: Dialect, explosions: int | None, bracketed: Callable[[], int]) -> None:
        self.source, self.explosions, self.bracketed = source, explosions, bracketed
        self.guesses = dialect == "auto"
        self.is_foundry = dialect == "foundry"
        self.remarks: list[str] = []

    def read(self) -> list[Modifier]:
        source = self.source
        modifiers: list[Modifier] = []
        while source.peek() not in _NO_MODIFIER and not self._at_label() and (found := source.match(_MODIFIER)):
            word = "x" if found["capped"] else found["keep"] or found["alone"] or found["word"]
            operator = found["operator"] or found["test"] or ""
            digits = found["amount"] or found["number"] or found["face"] or ""
            if not digits and (operator or found["keep"]) and source.code.startswith("(", source.at):
                digits = str(self.bracketed())
            if digits.startswith("-") and word in _KEEPS:
                raise source.error(found.start(), "the number of dice to keep or drop cannot be negative")
            if not digits and (operator or word in (*_LIMITS, "f", "sf", "ms")):
                raise source.error(source.at, "a number should come here")
            if len(digits) > 7 or len(modifiers) == MOST_MODIFIERS:
                raise source.error(found.start(), f"dice take at most {MOST_MODIFIERS} modifiers, of at most 7 digits")
            if word not in _SORTS:
                cap = int(found["cap"]) if found["cap"] else None
                modifiers.append(Modifier(word, operator, int(digits) if digits else None, found.start(), cap))
            if self.guesses and (word in _ONLY_FOUNDRY or (word in _IN_BOTH and len(operator) == 2)):
                self.is_foundry = True
        return modifiers

    def _at_label(self) -> bool:
        """Some modifiers are words too, so only what cannot be modifiers is a label."""
        if self.source.follows_space():
            self.source.refuse_foreign_word()
        words = self.source.chatter().lower().replace(" ", "")
        return bool(words) and not _ONLY_WORDS.fullmatch(words)

    def reads_totals(self, modifiers: list[Modifier]) -> bool:
        """Whether a group of one roll is judged by its total, as in Foundry, or by its dice."""
        return any(each.word in ("cs", "cf", *_ONLY_FOUNDRY) for each in modifiers)

    def kept(self, number: int, modifiers: list[Modifier]) -> int:
        """How many of that many dice these modifiers keep."""
        return Tally(tuple(_keep(each) for each in modifiers if each.word in _KEEPS)).window(number)[1]

    def applied(self, pool: Pool, modifiers: list[Modifier]) -> Pool:
        modifiers = self._without_marks(pool.number, modifiers)
        self._check_order(modifiers)
        for each in sorted(modifiers, key=lambda each: _STAGES[each.word]):
            if each.word in _REROLLS:
                pool = self._rerolled(pool, each)
            elif each.word in _EXPLOSIONS:
                pool = self._exploding(pool, each)
            else:
                grows = pool.explosion is not None and not pool.explosion.compounds
                pool = pool._replace(tally=self._tallied(pool.tally, each, None if grows else pool.number, pool.faces))
            self.checked(pool, each.at)
        return pool

    def group_tally(self, number: int, modifiers: list[Modifier]) -> Tally:
        for each in modifiers:
            if each.word in ("cs", "cf"):
                self.is_foundry |= self.guesses
                if not self.is_foundry:
                    raise self.source.error(each.at, f"Roll20 has no {each.word} for a group. Leave it out, to count")
                self._remark_on_comparison(each)
        self._check_order(modifiers)
        tally = PLAIN
        for each in sorted(modifiers, key=lambda each: _STAGES[each.word]):
            if each.word in _REROLLS + _EXPLOSIONS:
                raise self.source.error(each.at, "a group cannot be rerolled or explode: put this on its dice")
            tally = self._tallied(tally, each, number, None)
        return tally

    def checked(self, pool: Pool, at: int) -> Pool:
        explosion = pool.explosion
        if explosion and explosion.is_shared and (pool.tally.keeps or pool.rerolls):
            raise self.source.error(at, "a cap on the explosions of several dice cannot go with keeping or rerolling")
        if explosion and pool.tally.keeps and not explosion.compounds:
            extra_dice_differ = explosion.penalty or (pool.rerolls and not explosion.rerolls_extra_dice)
            if extra_dice_differ:
                raise self.source.error(at, "keeping or dropping cannot follow !p, or x with a reroll. Use ! or !!")
        return pool

    def _without_marks(self, number: int, modifiers: list[Modifier]) -> list[Modifier]:
        """Roll20's cs and cf only colour criticals. Nobody counts successes on one die, or twice over."""
        marks = [each for each in modifiers if each.word in ("cs", "cf")]
        if not marks:
            return modifiers
        is_only_count = len(marks) == 1 and all(each.word for each in modifiers)
        if self.guesses and self.kept(number, modifiers) > 1 and is_only_count:
            self.is_foundry = True
        for each in marks:
            if not self.is_foundry:
                self._remark(each, False, "it only marks criticals, and the dice are added", "counts the dice")
            elif len(each.operator) < 2:
                self._remark(each, True, f"it counts dice that show {self._shown(each)}", "only marks criticals")
        return modifiers if self.is_foundry else [each for each in modifiers if each not in marks]

    def _check_order(self, modifiers: list[Modifier]) -> None:
        """Roll20 has one order, however they are written. Foundry goes from left to right."""
        for before, each in pairwise(modifiers):
            if before.word == "ms":
                raise self.source.error(before.at, "ms goes last")
            if before.word in _SUCCESSES + _FAILURES and each.word in ("x", "xo"):
                self.remarks.append(f"“{each}” is applied before the dice are counted, so extra dice count too.")
            elif self._as_foundry(each) and _STAGES[each.word] < _STAGES[before.word]:
                raise self.source.error(each.at, "write these in the order reroll, explode, keep, count")
            if self._as_foundry(before) and before.word in _REROLLS + _EXPLOSIONS and not each.word:
                raise self.source.error(before.at, "a cap is read only on x, as in x2=10. To count, write cs")

    def _as_foundry(self, modifier: Modifier) -> bool:
        return modifier.word in _ONLY_FOUNDRY or (self.is_foundry and modifier.word in _IN_BOTH)

    def _values(self, modifier: Modifier, default: int | None = None) -> range:
        """In Roll20 > is "at least", and in Foundry "more than"."""
        number = default if modifier.number is None else modifier.number
        if number is None:
            raise self.source.error(modifier.at + len(modifier.word), "a number should come here")
        return compared(modifier.operator, number, strict=self._as_foundry(modifier))

    def _shown(self, modifier: Modifier) -> str:
        if modifier.number is None:
            return "the highest face" if modifier.word == "cs" else "the lowest face"
        return values_text(self._values(modifier))

    def _faces(self, pool: Pool, modifier: Modifier, default: int) -> frozenset[int]:
        if len(pool.faces) > MOST_SIDES_TO_ROLL_AGAIN:
            problem = f"dice that are rerolled or explode have at most {MOST_SIDES_TO_ROLL_AGAIN:,} sides"
            raise self.source.error(modifier.at, problem)
        values = self._values(modifier, default)
        faces = frozenset(range(max(values.start, pool.faces.start), min(values.stop, pool.faces.stop)))
        if not faces and modifier.word == "x" and not modifier.operator:
            raise self.source.error(modifier.at, f"x explodes, and no face is {modifier.number}. To multiply, write *")
        return faces

    def _rerolled(self, pool: Pool, modifier: Modifier) -> Pool:
        as_foundry = self._as_foundry(modifier)
        once = modifier.word == ("r" if as_foundry else "ro")
        faces, earlier = self._faces(pool, modifier, pool.faces[0]), pool.rerolls
        if earlier and not as_foundry:
            # Roll20 tests all its conditions together.
            if earlier[-1].once != once:
                raise self.source.error(modifier.at, "dice are rerolled either once or until they change, not both")
            faces, earlier = faces | earlier[-1].faces, earlier[:-1]
        if len(faces) == len(pool.faces) and not once:
            raise self.source.error(modifier.at, "this rerolls every face, so it would never end")
        if modifier.word == "r":
            ways = ("once", "as often as it comes up")
            meaning = f"{self._shown(modifier)} is rerolled {ways[not once]}"
            self._remark(modifier, as_foundry, meaning, f"rerolls {ways[once]}")
        else:
            self._remark_on_comparison(modifier)
        return pool._replace(rerolls=(*earlier, Reroll(faces, once)))

    def _exploding(self, pool: Pool, modifier: Modifier) -> Pool:
        if pool.explosion:
            raise self.source.error(modifier.at, "dice can explode in only one way")
        word = modifier.word
        faces = self._faces(pool, modifier, pool.faces[-1])
        explosion = Explosion(faces, 1, word == "!!", int(word == "!p"), word[0] == "!")
        self._remark_on_comparison(modifier)
        if word == "x" and modifier.number is not None and not modifier.operator:
            self.remarks.append(f"“{modifier}” is read as in Foundry: that face explodes. To multiply, write *.")
        if word == "xo":
            return pool._replace(explosion=explosion)
        first = pool.die().chance(faces.__contains__)
        again = pool.die(explosion.rerolls_extra_dice).chance(faces.__contains__)
        if again == 1:
            raise self.source.error(modifier.at, "every face explodes, so it would never end")
        if modifier.cap is not None:
            if modifier.cap > MOST_EXPLOSIONS:
                raise self.source.error(modifier.at, f"a cap is at most {MOST_EXPLOSIONS} explosions")
            self.remarks.append(
                f"“{modifier}” is read as in Foundry: the handful explodes at most {modifier.cap} times."
            )
            is_shared = pool.number > 1 and modifier.cap > 0 and bool(faces)
            return pool._replace(explosion=explosion._replace(depth=modifier.cap, is_shared=is_shared))
        depth = self.explosions
        if depth is None:
            depth, cut = 0, float(first)
            while cut * NEGLIGIBLE > 1 and depth < MOST_EXPLOSIONS:
                depth, cut = depth + 1, cut * float(again)
        if first:
            self.remarks.append(cut_off_remark(pool, depth, first * again**depth))
        return pool._replace(explosion=explosion._replace(depth=depth))

    def _tallied(self, tally: Tally, modifier: Modifier, number: int | None, faces: range | None) -> Tally:
        """`number` is None if the dice can grow in number, and `faces` is None for a group."""
        word = modifier.word
        if word in _KEEPS:
            if word[0] == "k" and any(each[:2] == _keep(modifier)[:2] for each in tally.keeps):
                raise self.source.error(modifier.at, "these dice are kept from that end already. Write one k")
            tally = tally._replace(keeps=(*tally.keeps, _keep(modifier)))
            if number and word[0] == "d" and not tally.window(number)[1]:
                raise self.source.error(modifier.at, "this drops every die. To add dice, put + before them")
            if word == "d":
                self.remarks.append(f"“{modifier}” after dice drops the lowest. To add dice, put + before them.")
        elif word in _LIMITS and modifier.number is not None:
            least, most = tally.limits.start, tally.limits.stop - 1
            least, most = (modifier.number, most) if word == "min" else (least, modifier.number)
            if least > most:
                raise self.source.error(modifier.at, "min cannot be more than max")
            tally = tally._replace(limits=range(least, most + 1))
        elif word != "ms":
            tally = self._counted(tally, modifier, faces)
        return tally

    def _counted(self, tally: Tally, modifier: Modifier, faces: range | None) -> Tally:
        word, successes = modifier.word, tally.successes
        if tally.limits != PLAIN.limits:
            raise self.source.error(modifier.at, "dice cannot both be counted and have a min or max")
        if tally.failures or (successes is not None and word not in ("f", "df")):
            raise self.source.error(modifier.at, "dice are counted once. To take failures off, write f or df")
        if word not in ("cs", "cf"):
            self._remark_on_comparison(modifier)
        if word in ("even", "odd"):
            return tally._replace(successes=range(-ENDLESS + (word == "odd"), ENDLESS, 2))
        if word in _SUCCESSES:
            return tally._replace(successes=self._values(modifier, faces[-(word == "cs")] if faces else None))
        if word == "f" and successes is None:
            raise self.source.error(modifier.at, "failures need successes to come off, as in 10d6>5f1")
        failures = self._values(modifier)
        if successes is not None and max(successes.start, failures.start) < min(successes.stop, failures.stop):
            raise self.source.error(modifier.at, "a face cannot be both a success and a failure")
        return tally._replace(failures=failures, failures_cost="face" if word == "sf" else "one")

    def _remark_on_comparison(self, modifier: Modifier) -> None:
        if modifier.operator in ("<", ">"):
            program = "Foundry" if self._as_foundry(modifier) else "Roll20"
            self.remarks.append(f"“{modifier}” is read as in {program}, where it means {self._shown(modifier)}.")

    def _remark(self, modifier: Modifier, as_foundry: bool, meaning: str, elsewhere: str) -> None:
        this, other = ("Foundry", "Roll20") if as_foundry else ("Roll20", "Foundry")
        self.remarks.append(f"“{modifier}” is read as in {this}: {meaning}. In {other} it {elsewhere}.")


def _keep(modifier: Modifier) -> Keep:
    number = 1 if modifier.number is None else modifier.number
    return Keep(modifier.word[0] == "k", modifier.word in ("k", "kh", "dh"), number)
