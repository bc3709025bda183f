"""A counter that rises whenever any screen may be out of date."""

import secrets
import threading
from collections.abc import Callable


class ChangeCounter:
    def __init__(self) -> None:
        self._run, self._count = secrets.token_hex(4), 0  # after a restart, no old beat matches
        self._lock = threading.Lock()
        self.listeners: list[Callable[[], None]] = []

    @property
    def now(self) -> str:
        return f"{self._run}.{self._count}"

    def bump(self) -> None:
        with self._lock:
            self._count += 1
        for listener in self.listeners:
            listener()
