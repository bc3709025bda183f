"""Makes every way of stopping that can be caught end like Ctrl-C, so that films and data are closed whole."""

import ctypes
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

# Ctrl-C, kill, a terminal that is closed, Ctrl-\ and Windows' Ctrl-Break. No system has them all.
_NAMES = "SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT", "SIGBREAK"
_SIGNALS = [getattr(signal, name) for name in _NAMES if hasattr(signal, name)]
_CTRL_CLOSE_EVENT = 2  # Windows' number for the window's X. Logging off and shutting down have higher ones
_CLOSING_SECONDS = 5  # after which Windows ends the process anyway


def _stop(*_: object) -> None:
    """Handles the first signal by raising `KeyboardInterrupt`, and has any later one ignored."""
    for number in _SIGNALS:  # a terminal hangs up twice, and a second signal would cut the closing short
        signal.signal(number, lambda *_: None)
    raise KeyboardInterrupt


def _on_windows_close(closed: threading.Event) -> Callable[[int], bool] | None:
    """Returns a handler for the window's X, which Python does not hear of. The caller must keep it alive."""

    def close(event: int) -> bool:
        if event >= _CTRL_CLOSE_EVENT:
            signal.raise_signal(signal.SIGINT)
            closed.wait(_CLOSING_SECONDS)  # Windows ends the process as soon as this returns
        return event >= _CTRL_CLOSE_EVENT

    if sys.platform == "win32":
        handler = ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_ulong)(close)
        ctypes.windll.kernel32.SetConsoleCtrlHandler(handler, True)
        return handler
    return None


@contextmanager
def until_stopped() -> Iterator[None]:
    """Runs the block until the process is told to stop, and then lets it unwind undisturbed."""
    for number in _SIGNALS:
        if number.name != "SIGHUP" or signal.getsignal(number) != signal.SIG_IGN:  # as under nohup
            signal.signal(number, _stop)
    closed = threading.Event()
    _kept_alive = _on_windows_close(closed)
    try:
        with suppress(KeyboardInterrupt):
            yield
    finally:
        closed.set()
