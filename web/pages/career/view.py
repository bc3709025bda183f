"""One player's results over all their games."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date
from heapq import nlargest
from typing import NamedTuple

from scorer.reports.figures import GameFigures, PlayerFigures
from scorer.reports.highlights import BEST_TURNS
from web.live.table import Table
from web.pages.shared.night import Night, nights_of
from web.pages.shared.standings import Finish, WonGame, by_kind, won_games
from web.storage.evening import night_of

_Played = tuple[WonGame, Finish]


class BestTurn(NamedTuple):
    points: int
    game: str
    number: int
    day: date


class KindRecord(NamedTuple):
    """How a player does at one kind of game. Games played alone count here."""

    figures: PlayerFigures
    best_turns: list[BestTurn]
    zonk: str  # what these rules call a zonk


@dataclass
class Rivalry:
    """In how many of their games together a player finished ahead of another, and behind."""

    name: str
    games: int = 0
    ahead: int = 0
    behind: int = 0


class Career(NamedTuple):
    played: list[_Played]  # the latest first
    wins: int
    contests: int
    titles: list[Night]  # of which they were the champion
    kinds: dict[str, KindRecord]
    rivalries: list[Rivalry]


def _kind_record(played: Sequence[_Played], figures: dict[str, GameFigures]) -> KindRecord:
    summed, turns = PlayerFigures(), []
    for game, finish in played:
        summed += figures[game.id].players.get(finish.on_sheet, PlayerFigures())
        turns += [(turn, game) for turn in figures[game.id].best_turns.get(finish.on_sheet, ())]
    best = [
        BestTurn(turn.points, game.id, turn.number, night_of(game.won_at))
        for turn, game in nlargest(BEST_TURNS, turns, key=lambda each: each[0].points)
    ]
    return KindRecord(summed, best, figures[played[0][0].id].zonk)


def _rivalries(played: Sequence[_Played]) -> list[Rivalry]:
    """Returns one for each opponent, the most often met first."""
    found: dict[str, Rivalry] = {}
    for game, own in played:
        for other in game.finishes:
            if other is not own:
                rivalry = found.setdefault(other.name, Rivalry(other.name))
                rivalry.games += 1
                rivalry.ahead += own.is_ahead_of(other)
                rivalry.behind += other.is_ahead_of(own)
    return sorted(found.values(), key=lambda rivalry: (-rivalry.games, rivalry.name))


def career_of(table: Table, name: str) -> Career:
    """Returns a player's career. `name` must be written as the standings write it."""
    games = won_games(table)
    own = {game.id: finish for game in games if (finish := game.finish_of(name))}
    figures = table.figures.of(list(own))
    played = [(game, own[game.id]) for game in games if game.id in figures]
    kinds = {
        rules: _kind_record([(game, own[game.id]) for game in of_kind], figures)
        for rules, of_kind in by_kind(game for game, _ in played).items()
    }
    contests = [finish for game, finish in played if not game.is_solo]
    titles = [night for night in nights_of(games) if night.champion and night.champion.name == name]
    wins = sum(finish.won for finish in contests)
    return Career(played, wins, len(contests), titles, kinds, _rivalries(played))
