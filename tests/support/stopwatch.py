"""Times whole processes, for benchmarks."""

import subprocess
import sys
from statistics import median

# A process starts with its parent's peak memory, so a small one has to start it.
_STOPWATCH = """
import os, sys, time
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet), 0)
print(time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3))
sys.exit(bool(status))
"""


def timed(words, folder):
    """Seconds, and the peak megabytes of its largest process."""
    command = [sys.executable, "-c", _STOPWATCH, *map(str, words)]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return tuple(map(float, done.stdout.split()))


def medians(samples):
    return tuple(map(median, zip(*samples, strict=True)))


def met(holds):
    return "yes" if holds else "**no**"
