"""What a screen that shows a game is given to play and to say."""

import time
from typing import NamedTuple

from web.live.table import Table
from web.pages.table.caller import call
from web.pages.table.view import TableView
from web.storage.feed import Entry

_STALE_SECONDS = 20  # a screen that was cut off for longer would sound for a throw that is long gone


class Audio(NamedTuple):
    recent: list[Entry]  # the page plays those that are new to it
    call: str


def audio_for(table: Table, id: str, view: TableView) -> Audio:
    """Returns a game's recent table events, for the sounds, and the words for its last move."""
    version = view.game.version
    entries = [entry for entry in table.feed.latest_of(id) if entry.version <= version]
    recent = [entry for entry in entries if time.time() - entry.at < _STALE_SECONDS]
    return Audio(recent, call(view, [entry.event for entry in entries if entry.version == version]))
