"""Runs jobs on the main thread, where macOS wants them.

Only there does it ask for permission to film, or notice a camera being plugged in. Other threads queue their
jobs and wait. On other systems a job simply runs where it is.
"""

import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

NEEDED = sys.platform == "darwin"
_TIMEOUT_SECONDS = 10  # for which another thread waits for the main one
_Result = TypeVar("_Result")
_jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()


def on_main_thread(job: Callable[..., _Result], *arguments: object) -> _Result:
    """Runs a job there, and returns its result.

    Raises `TimeoutError` if `run_errands` is not being called.
    """
    if not NEEDED or threading.current_thread() is threading.main_thread():
        return job(*arguments)
    outcome: Future[_Result] = Future()

    def run() -> None:
        try:
            outcome.set_result(job(*arguments))
        except Exception as error:
            outcome.set_exception(error)

    _jobs.put(run)
    return outcome.result(_TIMEOUT_SECONDS)


def run_errands(seconds: float) -> None:
    """Waits so long for a queued job, and runs it. The main thread calls this over and over."""
    with suppress(queue.Empty):
        _jobs.get(timeout=seconds)()
