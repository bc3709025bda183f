"""What is left of a damaged game: its moves up to the first that is missing, altered or impossible."""

from bisect import bisect_left
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from scorer.game.audit import audited
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.play.decisions import Outcome
from web.storage.database import Database
from web.storage.seals import UNREADABLE, event_in, setup_in

_EVENTS = "SELECT version, CAST(event AS BLOB), checksum FROM events WHERE game = ? ORDER BY version"


class Remains(NamedTuple):
    sound: tuple[Position, Outcome] | None  # how it began, and those moves. None if its start cannot be read
    rest: list[str]  # all else, as it is stored


def remains_of(database: Database, id: str) -> Remains:
    [setup] = database.read("SELECT CAST(rules AS BLOB), CAST(roster AS BLOB) FROM games WHERE id = ?", id)
    rows, events = database.read(_EVENTS, id), list[Event]()
    with suppress(*UNREADABLE):
        for version, text, checksum in rows:
            if version != len(events) + 1 or checksum not in (None, crc32(text)):
                break
            events.append(event_in(text))

    def played(count: int) -> tuple[Position, Outcome] | None:
        with suppress(*UNREADABLE):
            start, first = Position(*setup_in(*setup)), tuple(events[:count])
            return start, Outcome(first, audited(start.first_rules, start.roster, first))
        return None

    if not (sound := played(len(events))):
        impossible = bisect_left(range(len(events)), True, key=lambda count: not played(count))
        sound = played(impossible - 1) if impossible else None
    texts = [text for _, text, _ in rows]
    rest = texts[len(sound[1].events) :] if sound else [*setup, *texts]
    return Remains(sound, [text.decode(errors="replace") for text in rest])
