"""macOS asks for permission to film, and notices a camera being plugged in, only on the main thread."""

import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from typing import TypeVar

NEEDED = sys.platform == "darwin"
_TIMEOUT_SECONDS = 10
_Result = TypeVar("_Result")
_jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()


def on_main_thread(job: Callable[..., _Result], *arguments: object) -> _Result:
    """Raises `TimeoutError` unless the main thread is calling `run_errands`."""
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
    """For the main thread to call, over and over. It waits that long for one."""
    with suppress(queue.Empty):
        _jobs.get(timeout=seconds)()
