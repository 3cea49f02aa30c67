"""Runs the benchmarks named, or all of them. Each prints a Markdown table."""

import platform
import sys
from importlib import import_module

ALL = ("startup", "answers", "odds", "fights", "characters", "search", "commands", "books")

print(f"Python {platform.python_version()} on {platform.machine()}")
for name in sys.argv[1:] or ALL:
    print(f"\n## {name}\n", flush=True)
    import_module(f"tests.benchmarks.{name}").main()
