"""Finds the chosen characters' rolls that a search names, as "stealth" or "stealth vs 3" does."""

from collections.abc import Iterator, Mapping
from functools import lru_cache

from calculators.core.library import Library
from calculators.core.phrases import QuestionReader, Words, tokens, without_filler
from calculators.documents.store import Store
from calculators.view.questions import Asked
from calculators.view.screens.sheets.declaration import sheet_in
from calculators.view.screens.sheets.rolling import STARTS

_FEWEST_LETTERS = 3


def rolls_named(
    library: Library, reader: QuestionReader, documents: Mapping[str, str], question: str
) -> Iterator[Asked]:
    """The best match on each game's sheet. `documents` are the stored texts of the choices and their characters."""
    store, words = _opened(tuple(documents.items())), tokens(question)
    for game in library.games.values():
        sheet = sheet_in(game) if any(key.startswith(f"{game.name}.") for key in documents) else None
        choice = sheet and store.get(sheet.chosen)
        character = sheet and choice and store.get(sheet.kind, choice.id)
        if not (sheet and choice and character):
            continue
        found: list[tuple[int, int, Asked]] = []
        for roll in sheet.page(game.rules, character).rolls:
            label = without_filler(tokens(roll.label))
            named, rest = _split(words, label)
            book = reader.phrasebooks.get(roll.calculator)
            if book and len("".join(named)) >= _FEWEST_LETTERS and (more := book.inputs_in(rest, roll.inputs)):
                query = {"view": "roll", "id": choice.id, **roll.query}
                query |= {STARTS + name: typed for name, typed in more.inputs.items()}
                inputs = {**roll.starts, **roll.inputs, **more.inputs}
                # A roll that uses something up is made on the sheet, which counts it.
                is_free = not roll.uses and not roll.spends.keys() & more.inputs.keys()
                subject = f"{character.title}: {roll.label}"
                asked = Asked(book.calculator, inputs, f"{game.name}/table.html", query, subject, is_free)
                found.append((len(set(label) - set(named)), len(found), asked))
        if found:
            yield min(found)[-1]


@lru_cache(maxsize=1)
def _opened(documents: tuple[tuple[str, str], ...]) -> Store:
    """Kept from one key to the next, so that a character is read once."""
    store = Store()
    store.catch_up(dict(documents))
    return store


def _split(words: Words, label: Words) -> tuple[Words, Words]:
    """The words that begin a word of the label, and the others."""
    letters = filter(str.isalpha, without_filler(words))
    named = tuple(word for word in letters if any(each.startswith(word) for each in label))
    return named, tuple(word for word in words if word not in named)
