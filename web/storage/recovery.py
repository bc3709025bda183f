"""Recovers a damaged game's moves up to the first that is missing, altered or impossible.

Each event's own checksum shows where the text stops being intact. One from before format 3 may have none,
so the intact ones are then replayed by the rules, to find the longest start that could have been played.
"""

from bisect import bisect_left
from collections.abc import Sequence
from contextlib import suppress
from typing import NamedTuple
from zlib import crc32

from scorer.game.audit import audited
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.play.decisions import Outcome
from web.storage.checksums import UNREADABLE, event_in, setup_in
from web.storage.database import Database

_SETUP = "SELECT CAST(rules AS BLOB), CAST(roster AS BLOB) FROM games WHERE id = ?"
_EVENTS = "SELECT version, CAST(event AS BLOB), checksum FROM events WHERE game = ? ORDER BY version"


class SoundPart(NamedTuple):
    start: Position
    played: Outcome  # the moves before the damage


class Recovered(NamedTuple):
    sound: SoundPart | None  # None if the rules or the players cannot be read
    rest: list[str]  # all else, as it is stored


def _intact_events(rows: Sequence[tuple[int, bytes, int | None]]) -> list[Event]:
    """Returns the events up to the first that is missing, altered or unreadable."""
    events = list[Event]()
    with suppress(*UNREADABLE):
        for version, text, checksum in rows:
            if version != len(events) + 1 or checksum not in (None, crc32(text)):
                break
            events.append(event_in(text))
    return events


def _longest_playable(rules: bytes, roster: bytes, events: Sequence[Event]) -> SoundPart | None:
    def first(count: int) -> SoundPart | None:
        with suppress(*UNREADABLE):
            start, moves = Position(*setup_in(rules, roster)), tuple(events[:count])
            return SoundPart(start, Outcome(moves, audited(start.first_rules, start.roster, moves)))
        return None

    if whole := first(len(events)):
        return whole
    too_many = bisect_left(range(len(events)), True, key=lambda count: not first(count))
    return first(too_many - 1) if too_many else None


def recover_game(database: Database, id: str) -> Recovered:
    """Divides a stored game into its sound part and the rest. It changes nothing."""
    [(rules, roster)] = database.read(_SETUP, id)
    rows = database.read(_EVENTS, id)
    sound = _longest_playable(rules, roster, _intact_events(rows))
    texts = [text for _, text, _ in rows]
    rest = texts[len(sound.played.events) :] if sound else [rules, roster, *texts]
    return Recovered(sound, [text.decode(errors="replace") for text in rest])
