"""Run one function over a stream in several processes: in order, and in bounded memory.

Each worker has a pipe of its own, and a thread here that waits on it. The standard pools share
one pipe, so they hang if a worker is stopped at once, and on Windows they take only 61 workers.
"""

import collections
import contextlib
import gc
import multiprocessing
import os
import queue
import signal
import threading
import traceback
from collections.abc import Callable, Generator, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

from kuzdra.errors import KuzdraError

Item = TypeVar("Item")
Result = TypeVar("Result")

_ITEMS_AHEAD_PER_WORKER = 2


def ordered_map(
    function: Callable[[Item], Result],
    items: Iterable[Item],
    jobs: int,
    items_may_block: bool = False,
) -> Generator[Result, None, None]:
    """Each worker gets the function once. They all stop at once when the generator ends.

    With `items_may_block` a thread reads the items, so that no result waits for the next item.
    """
    workers, idle = [], queue.SimpleQueue[Any]()
    threads = ThreadPoolExecutor(jobs)
    try:
        for _ in range(jobs):  # before any thread of ours starts, whose locks a fork would copy
            ours, theirs = multiprocessing.Pipe()
            worker = multiprocessing.Process(target=_work, args=(function, theirs), daemon=True)
            worker.start()
            workers.append(worker)
            theirs.close()
            idle.put(ours)
        futures = (threads.submit(_ask, idle, item) for item in items)
        read_ahead = _read_in_thread if items_may_block else _read_here
        for future in read_ahead(futures, _ITEMS_AHEAD_PER_WORKER * jobs):
            yield future.result()
    finally:
        for worker in workers:
            worker.kill()
        threads.shutdown(cancel_futures=True)
        for worker in workers:
            worker.join()


def _read_here(futures: Iterator[Future[Any]], ahead: int) -> Iterator[Future[Any]]:
    pending: collections.deque[Future[Any]] = collections.deque()
    for future in futures:
        pending.append(future)
        if len(pending) > ahead:
            yield pending.popleft()
    yield from pending


def _read_in_thread(futures: Iterator[Future[Any]], ahead: int) -> Iterator[Future[Any]]:
    pending: queue.Queue[Future[Any] | None] = queue.Queue(ahead)

    def read() -> None:
        try:
            for future in futures:
                pending.put(future)
        except Exception as error:
            failure: Future[Any] = Future()
            failure.set_exception(error)
            pending.put(failure)
        pending.put(None)

    threading.Thread(target=read, daemon=True).start()
    while future := pending.get():
        yield future


def _ask(idle: queue.SimpleQueue[Any], item: Any) -> Any:
    """Have an idle worker do one item."""
    pipe = idle.get()
    try:
        pipe.send(item)
        result, error = pipe.recv()
    except (EOFError, OSError):
        raise KuzdraError("a worker process died, perhaps for lack of memory") from None
    finally:
        idle.put(pipe)
    if error:
        raise error
    return result


def _work(function: Callable[[Any], Any], pipe: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to report
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    gc.freeze()  # collections would walk the model, and copy every page of it after a fork
    threading.Thread(target=_end_with_parent, daemon=True).start()
    with contextlib.suppress(EOFError, OSError):
        while True:
            item = pipe.recv()
            try:
                answer: tuple[Any, Exception | None] = function(item), None
            except Exception as error:
                error.add_note(traceback.format_exc())
                answer = None, error
            pipe.send(answer)


def _end_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
