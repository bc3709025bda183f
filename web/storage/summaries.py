"""What the lists of games show. It is derived, and rewritten with every move."""

from typing import NamedTuple

import msgspec

from scorer.game.game import Game


class Summary(msgspec.Struct, frozen=True):
    rules: str
    scores: list[tuple[str, int]]
    winner: str | None
    won_at: float = 0.0  # 0 in format 1
    unwon: bool = False  # it is over, and nobody had banked anything

    @classmethod
    def of(cls, game: Game) -> "Summary":
        position = game.position
        scores = [(position.name(p), position.standing.scores[p].total) for p in position.roster.seats]
        winner = None if position.winner is None else position.name(position.winner)
        unwon = position.is_over and winner is None and not position.awaits_answer
        return cls(position.rules.name, scores, winner, game.hits.crowned_at, unwon)

    @property
    def is_over(self) -> bool:
        return self.unwon or self.winner is not None


class Listed(NamedTuple):
    id: str
    played: float
    summary: Summary


class Result(NamedTuple):
    id: str
    summary: Summary


def summary_in(text: bytes) -> Summary | None:
    try:
        return msgspec.json.decode(text, type=Summary)
    except ValueError:
        return None


def without_scores(text: bytes) -> Summary:
    """For a damaged game: enough to tell which it was, if that much can be read."""
    summary = summary_in(text) or Summary("", [], None)
    return Summary(summary.rules, [(name, 0) for name, _ in summary.scores], None)
