"""Books of made-up words, with the shape of real ones, for benchmarks."""

from itertools import accumulate
from random import Random

from tests.support.sites import write_files

_SYLLABLES = [start + vowel + end for start in "bcdfghlmnprstvw" for vowel in "aeiou" for end in ("", "n", "r")]
_VOCABULARY = 8400


class Writer:
    """Words fall off in frequency as a language's do, so that the text packs and indexes like real text."""

    def __init__(self, seed):
        self.random = Random(seed)
        self.words = [
            "".join(self.random.choices(_SYLLABLES, k=1 if rank < 60 else self.random.choice((2, 2, 3))))
            for rank in range(_VOCABULARY)
        ]
        self.weights = list(accumulate((rank + 3) ** -1.25 for rank in range(_VOCABULARY)))

    def phrase(self, length):
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=length))

    def name(self):
        return " ".join(self.random.sample(self.words[60:], 2)).title()

    def dice(self):
        return f"{self.random.randint(1, 8)}d{self.random.choice((4, 6, 8, 10, 12))}"

    def paragraph(self, sentences):
        parts = [self.phrase(self.random.randint(8, 24)).capitalize() for _ in range(sentences)]
        if self.random.random() < 0.2:
            parts[-1] += f" {self.dice()} *{self.phrase(2)}*"
        return ". ".join(parts) + "."

    def table(self, rows, columns):
        lines = [[self.phrase(1).title() for _ in range(columns)], ["---"] * columns]
        lines += [[f"{self.phrase(2):<12}" for _ in range(columns)] for _ in range(rows)]
        return "\n".join(f"| {' | '.join(cells)} |" for cells in lines)

    def fields(self, count):
        return [f"**{self.words[60 + number].title()}:** {self.phrase(2)}" for number in range(count)]

    def spell(self, name):
        items = "\n".join(f"- {self.name()}" for _ in range(4))
        return [f"### {name}", f"*{self.phrase(3)}*", *self.fields(4), *map(self.paragraph, (3, 4, 3)), items]

    def monster(self, name):
        actions = [
            f"***{self.name()}***. *{self.phrase(3)}:* +4 {self.paragraph(2)} 5 ({self.dice()}+2)" for _ in "123"
        ]
        opening = [f"## {name}", f"*{self.phrase(4)}*", *self.fields(3), self.table(1, 6), *self.fields(4)]
        return [*opening, self.paragraph(4), "###### Actions", *actions]

    def treasure(self, name):
        table = [self.table(12, 2)] if self.random.random() < 0.12 else []
        return [f"### {name}", f"*{self.phrase(4)}*", *map(self.paragraph, (3, 4, 3)), *table]

    def chapter(self, name):
        blocks = [f"# {name}"]
        for number in range(19):
            blocks += [
                f"## {self.name()}",
                *map(self.paragraph, (4, 4)),
                *([self.table(9, 4)] if number % 6 == 5 else []),
            ]
        return blocks


def _text(blocks):
    return "\n\n".join(blocks) + "\n"


def reference_book(folder, seed=0):
    """1,028 pages and 2.7 MB, like a d20 game's reference wiki: each entry has a page, and is also in a digest."""
    writer = Writer(seed)
    files = {"README.md": _text(writer.chapter("Reference"))}
    for title, count, write in (
        ("Spells", 322, writer.spell),
        ("Monsters", 319, writer.monster),
        ("Treasure", 242, writer.treasure),
    ):
        entries = [(name := writer.name(), _text(write(name))) for _ in range(count)]
        files |= {f"{title}/{name}.md": text for name, text in entries}
        for part in range(31):
            digest = [f"# {title} {part + 1}", *(text for _, text in entries[part::31])]
            files[f"{title} (Alt)/{title} {part + 1}.md"] = _text(digest)
    for number in range(51):
        files[f"Part {number % 6 + 1}/{(name := writer.name())}.md"] = _text(writer.chapter(name))
    return write_files(folder, files)


def one_folder_book(folder, pages, seed=0):
    writer = Writer(seed)
    files = {f"Spells/Spell {number}.md": _text(writer.spell(writer.name())) for number in range(pages)}
    return write_files(folder, files | {"README.md": "# Spellbook"})
