"""Threads for work that releases the interpreter lock: decoding and the landmark models."""

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")
Output = TypeVar("Output")


def usable_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


class Team:
    """Shares a few short jobs between the calling thread and `threads - 1` others.

    A caller that only waited would wake two threads at once, and they often start on one core.
    """

    def __init__(self, threads: int) -> None:
        self._pool = ThreadPoolExecutor(threads - 1) if threads > 1 else None

    def map(self, function: Callable[[Item], Output], items: Sequence[Item]) -> Iterator[Output]:
        """The others start now. The caller does what they have left when it asks for the first result."""
        if not self._pool:
            return map(function, items)
        futures = [self._pool.submit(function, item) for item in items]

        def results() -> Iterator[Output]:
            own = {n: function(items[n]) for n, future in enumerate(futures) if future.cancel()}
            yield from (own[n] if n in own else future.result() for n, future in enumerate(futures))

        return results()

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown()


def map_ahead(
    function: Callable[[Item], Output], items: Iterable[Item], workers: int, ahead: int = 8
) -> Generator[Output, None, None]:
    """`map` on `workers` threads, in order, with few items in flight. 0 workers is plain `map`."""
    if not workers:
        yield from map(function, items)
        return
    pool = ThreadPoolExecutor(workers)
    pending: deque[Future[Output]] = deque()
    try:
        for item in items:
            pending.append(pool.submit(function, item))
            while pending and (len(pending) > ahead + workers or pending[0].done()):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
