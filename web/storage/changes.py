"""A counter that rises whenever any screen may be out of date."""

import secrets
import threading
from collections.abc import Callable


class ChangeCounter:
    """Counts changes, and calls its `listeners` at each one, on the thread that made it."""

    def __init__(self) -> None:
        self._run = secrets.token_hex(4)  # so that no count from before a restart matches
        self._count = 0
        self._lock = threading.Lock()
        self.listeners: list[Callable[[], None]] = []

    @property
    def now(self) -> str:
        """The count, as text that can only be compared for equality."""
        return f"{self._run}.{self._count}"

    def bump(self) -> None:
        with self._lock:
            self._count += 1
        for listener in self.listeners:
            listener()
