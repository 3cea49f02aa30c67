"""Whole processes: `calc` against importing Icepool."""

import sys
from tempfile import TemporaryDirectory

from tests.support.sites import COMMAND
from tests.support.stopwatch import medians, met, timed

CALCULATIONS = (
    "hex.roll --pool 6 --difficulty 3",
    "hex.roll --pool 60 --difficulty 30",
    "hex.attack --roll",
    "hero.roll --target 11 --complementary 12,11",
    "dice.odds --expression 4d6kh3",
)
PEER = [sys.executable, "-c", "import icepool"]
ROUNDS = 11
TARGET = 2


def main():
    print("| Command | Tableside | `import icepool` | Ratio | Target | Met |\n|---|---|---|---|---|---|")
    with TemporaryDirectory() as home:
        for words in CALCULATIONS:
            commands = [*COMMAND, "calc", *words.split()], PEER
            # The first round only fills the caches.
            ours, peer = medians([[timed(command, home)[0] for command in commands] for _ in range(1 + ROUNDS)][1:])
            times = f"{ours * 1000:,.0f} ms | {peer * 1000:,.0f} ms"
            print(
                f"| `calc {words}` | {times} | {ours / peer:.2f}× the time | {TARGET}× | {met(ours / peer <= TARGET)} |"
            )
