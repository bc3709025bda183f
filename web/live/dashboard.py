"""Everything that one running Zonkcam has: its table, and the demo beside it."""

import secrets
import threading
from pathlib import Path
from typing import cast

from flask import current_app

from web.live.demo import DEMO, demo_table
from web.live.table import Table
from web.storage.changes import ChangeCounter

_KEY_BYTES = 16  # 128 bits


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

    @property
    def tables(self) -> list[Table]:
        return [self.demo, self.table] if self.demo else [self.table]

    def replace_key(self) -> None:
        """Makes a new key, which shuts out every phone that has the old one."""
        self.table.preferences.change(key=secrets.token_urlsafe(_KEY_BYTES))

    def table_of(self, id: str) -> Table:
        """Returns the table that a game's id belongs to, whether or not there is such a game."""
        return self.demo if id == DEMO and self.demo else self.table

    def start_demo(self) -> None:
        with self._starting_demo:
            if self.demo:
                self.demo.watcher.close()
            self.demo = demo_table(self.changes)
        self.changes.bump()

    def close(self) -> None:
        for table in self.tables:
            table.close()


def dashboard() -> Dashboard:
    """Returns the `Dashboard` of the Flask app that is answering this request."""
    return cast(Dashboard, current_app.extensions["zonkcam"])
