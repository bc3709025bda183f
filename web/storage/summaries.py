"""What the lists of games show, so that they need not load any game.

A summary is a cache, which every move rewrites. One that does not decode, because it is damaged or lacks a
field of today's format, is rebuilt from the game's log.
"""

from collections.abc import Iterable
from typing import NamedTuple
from zlib import crc32

import msgspec

from scorer.game.audit import LATEST_TIME
from scorer.game.game import Game


class _InEveryFormat(msgspec.Struct, frozen=True, gc=False):
    """The fields that every format's summary has."""

    rules: str
    scores: list[tuple[str, int]]  # in the order of the seats


class Summary(_InEveryFormat, frozen=True):
    """A game's scores, and how it ended."""

    winner: str | None
    won_at: float  # which no correction moves
    unwon: bool  # it is over without a winner, since nobody had banked anything
    origin: str  # from its first event. Its imported copies share that, and no other game does

    @classmethod
    def of(cls, game: Game) -> "Summary":
        position, first = game.position, game.first
        scores = [(position.name(p), position.standing.scores[p].total) for p in position.roster.seats]
        winner = None if position.winner is None else position.name(position.winner)
        unwon = position.is_over and winner is None and not position.awaits_answer
        won_at = game.times.won_at or (game.last.at if winner and game.last else 0.0)
        origin = f"{first.at!r} {crc32(first.note.encode(errors='replace'))}" if first else ""
        return cls(position.rules.name, scores, winner, won_at, unwon, origin)

    @property
    def is_over(self) -> bool:
        return self.unwon or self.winner is not None

    @property
    def names(self) -> list[str]:
        return [name for name, _ in self.scores]


class Listed(NamedTuple):
    """A game in a list, with the time of its last move."""

    id: str
    played: float
    summary: Summary


class Result(NamedTuple):
    """A game that was won."""

    id: str
    summary: Summary


def results_of(games: Iterable[Listed]) -> list[Result]:
    """Returns the games that were won, the latest win first. One that was imported again counts once."""
    found: dict[tuple[str, str], Result] = {}
    for id, _, summary in games:
        if summary.winner is not None and 0 <= summary.won_at < LATEST_TIME:
            found.setdefault((summary.origin, summary.rules), Result(id, summary))
    return sorted(found.values(), key=lambda result: -result.summary.won_at)


_decode = msgspec.json.Decoder(Summary).decode


def summary_in(text: bytes) -> Summary | None:
    """Decodes a stored summary, or returns None if it must be rebuilt."""
    try:
        return _decode(text)
    except ValueError:
        return None


def without_scores(text: bytes) -> Summary:
    """Returns a damaged game's summary: the names of its rules and players, if that much can be read."""
    try:
        known = msgspec.json.decode(text, type=_InEveryFormat)
    except ValueError:
        known = _InEveryFormat("", [])
    return Summary(known.rules, [(name, 0) for name, _ in known.scores], None, 0.0, False, "")
