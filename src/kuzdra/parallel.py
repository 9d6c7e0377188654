"""Run one function over a stream in several processes: in order, and in bounded memory."""

import collections
import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool, ProcessPoolExecutor
from typing import Any, TypeVar

from kuzdra.errors import KuzdraError

Item = TypeVar("Item")
Result = TypeVar("Result")

_function: Callable[[Any], Any]


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int,
    is_awaited: Callable[[Item], bool] = lambda _: False,
) -> Iterator[Result]:
    """Each worker gets the function once. An awaited item is answered before the next is read."""
    pool = ProcessPoolExecutor(jobs, initializer=_start_worker, initargs=(function,))
    pending: collections.deque[Future[Result]] = collections.deque()
    try:
        for item in items:
            pending.append(pool.submit(_call, item))
            while len(pending) > (0 if is_awaited(item) else 2 * jobs):
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenProcessPool:
        raise KuzdraError("a worker process died, perhaps for lack of memory") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(function: Callable[[Any], Any]) -> None:
    global _function
    _function = function
    gc.freeze()  # collections would walk the model, and copy every page of it after a fork
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    threading.Thread(target=_end_with_parent, daemon=True).start()


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _call(item: Any) -> Any:
    return _function(item)
