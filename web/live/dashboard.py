"""Everything that one running Zonkcam has: its table, and the demo beside it."""

import secrets
import threading
from pathlib import Path
from typing import cast

from flask import current_app

from web.live.demo import DEMO, demo_table
from web.live.table import Table
from web.storage.changes import ChangeCounter


class Dashboard:
    def __init__(self, data: Path | None) -> None:
        self.changes = ChangeCounter()
        self.table = Table(data, self.changes)
        self.demo: Table | None = None
        self.port = 0  # as asked for. Phones get the next one
        self.lan_port: int | None = None  # while phones may join
        self._starting_demo = threading.Lock()
        if not self.table.preferences.now.key:
            self.replace_key()

    def replace_key(self) -> None:
        self.table.preferences.change(key=secrets.token_urlsafe(16))

    def table_of(self, id: str) -> Table:
        return self.demo if id == DEMO and self.demo else self.table

    def start_demo(self) -> None:
        with self._starting_demo:
            if self.demo:
                self.demo.watcher.close()
            self.demo = demo_table(self.changes)
        self.changes.bump()

    def close(self) -> None:
        for table in filter(None, (self.demo, self.table)):
            table.close()


def dashboard() -> Dashboard:
    """The one that the request in hand is for."""
    return cast(Dashboard, current_app.extensions["zonkcam"])
