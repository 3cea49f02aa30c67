"""Runs one function over many items on every core."""

import gc
import multiprocessing
import os
import signal
from collections.abc import Callable, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from threading import Thread
from typing import Any, TypeVar

from macros.errors import BuildError

Item = TypeVar("Item")
Result = TypeVar("Result")

# A process takes about as long to start as this many pages take to render.
_ITEMS_WORTH_A_PROCESS = 100
_MOST_PROCESSES = 8
_BATCH = 8

_work: Callable[[Any], Any]


def map_on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """The results in order. Each process is sent `work` once, so it must be picklable and may keep state."""
    processes = min(_cores(), _MOST_PROCESSES, len(items) // _ITEMS_WORTH_A_PROCESS)
    if processes < 2:
        return list(map(work, items))
    pool = ProcessPoolExecutor(processes, initializer=_start_worker, initargs=(work,))
    try:
        return list(pool.map(_do, items, chunksize=_BATCH))
    except BrokenProcessPool:
        raise BuildError("A process of the build was stopped, perhaps for lack of memory.") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def _start_worker(work: Callable[[Any], Any]) -> None:
    global _work
    _work = work
    # What the process starts with lasts as long as it does, so the collector need not look at it again and again.
    gc.freeze()
    # Ctrl+C reaches every process, and is the parent's to act on.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    """A worker whose parent was killed would wait for work for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _do(item: Any) -> Any:
    return _work(item)
