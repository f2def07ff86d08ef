"""Doing work on several cores, with results in the order of the input."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextvars import copy_context
from itertools import chain, islice
from typing import Any, TypeVar

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_MOST_BY_DEFAULT = 4
"""Each worker holds a block, and beyond this many the one thread that merges cannot keep up."""


def default_workers() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(cores or 1, _MOST_BY_DEFAULT)


def on_threads(
    work: Callable[[Item], Outcome], items: Iterable[Item], workers: int, *, in_turn: bool = False
) -> Iterator[Outcome]:
    """Work that must go `in_turn` gets one thread, beside the one that makes the items."""
    items = iter(items)
    first = list(islice(items, 2))
    several = len(first) > 1
    items = chain(iter(first), items)
    del first
    if workers == 1 or not several:
        yield from map(work, items)
        return
    from concurrent.futures import ThreadPoolExecutor

    threads = 1 if in_turn else workers
    with ThreadPoolExecutor(threads) as pool:
        yield from in_order((pool.submit(copy_context().run, work, item) for item in items), threads)


def on_processes(work: Callable[[Item], Outcome], items: Iterable[Item], workers: int) -> Iterator[Outcome]:
    """For work that holds the interpreter's lock. Unlike multiprocessing, joblib needs no guard in a user's script."""
    from joblib import Parallel, delayed

    return Parallel(workers, return_as="generator", batch_size=1)(map(delayed(work), items))


def in_order(futures: Iterable[Any], ahead: int) -> Iterator[Any]:
    """The results of futures that are submitted lazily, only so far ahead, which bounds memory."""
    waiting: deque[Any] = deque()
    for future in futures:
        waiting.append(future)
        if len(waiting) > ahead:
            yield waiting.popleft().result()
    while waiting:
        yield waiting.popleft().result()
