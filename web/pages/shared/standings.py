"""Who has won what, and who the regulars are.

Names on the sheets become people here: every spelling of a player is written one way. A game that somebody
played alone is no contest, so it is neither a win nor a game in any standings.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

from scorer.text import as_read
from web.live.table import Table
from web.storage.evening import night_of
from web.storage.regulars import Regulars
from web.storage.summaries import Summary, results_of


class Finish(NamedTuple):
    """How one player ended a game."""

    name: str
    on_sheet: str  # as that game spells it
    total: int
    won: bool

    def is_ahead_of(self, other: "Finish") -> bool:
        return (self.won, self.total) > (other.won, other.total)


class WonGame(NamedTuple):
    id: str
    rules: str
    won_at: float
    finishes: list[Finish]  # the winner first, and then by total

    @property
    def is_solo(self) -> bool:
        return len(self.finishes) == 1

    def finish_of(self, name: str) -> Finish | None:
        return next((finish for finish in self.finishes if finish.name == name), None)


@dataclass
class StandingsRow:
    name: str
    wins: int = 0
    games: int = 0
    beaten: int = 0  # opponents who finished behind them, over all those games
    last_win: float = 0.0


def written_names(summaries: Iterable[Summary]) -> dict[str, str]:
    """Returns how to write each person, by key: as they are written most, and with a capital if ever."""
    counts = Counter(name for summary in summaries for name in summary.names)
    least_liked_first = sorted(counts, key=lambda name: (not name.islower(), counts[name]))
    return {as_read(name): name for name in least_liked_first}


def regular_names(regulars: Regulars, summaries: Sequence[Summary], most: int) -> list[str]:
    """Returns the players of the latest game first, and then whoever has played most."""
    tables = [regulars.keys_of(summary.names) for summary in summaries]
    usual = Counter(key for keys in tables for key in keys).most_common()
    written = written_names(summaries)
    latest = tables[0] if tables else ()
    keys = dict.fromkeys([*latest, *(key for key, _ in usual)])
    return [written[key] for key in keys if key in written][:most]


def won_games(table: Table, night: date | None = None) -> list[WonGame]:
    """Returns the games that count, of one night or of all, the latest win first."""
    listed, games = table.games.logs.summaries(), []
    written = written_names(game.summary for game in listed)
    for id, summary in results_of(listed):
        if night and night_of(summary.won_at) != night:
            continue
        finishes = [
            Finish(written.get(key, name), name, total, name == summary.winner)
            for key, (name, total) in zip(table.regulars.keys_of(summary.names), summary.scores, strict=True)
        ]
        finishes.sort(key=lambda finish: (not finish.won, -finish.total))
        games.append(WonGame(id, summary.rules, summary.won_at, finishes))
    return games


def standings(games: Iterable[WonGame]) -> list[StandingsRow]:
    """Returns a row for each player: most wins first, then most opponents beaten, then the latest to win.

    So one player is always first.
    """
    places: dict[str, StandingsRow] = {}
    for game in games:
        if game.is_solo:
            continue
        for finish in game.finishes:
            place = places.get(finish.name) or places.setdefault(finish.name, StandingsRow(finish.name))
            place.games += 1
            place.beaten += sum(map(finish.is_ahead_of, game.finishes))
            if finish.won:
                place.wins, place.last_win = place.wins + 1, max(place.last_win, game.won_at)
    return sorted(places.values(), key=lambda place: (-place.wins, -place.beaten, -place.last_win))


def by_kind(games: Iterable[WonGame]) -> dict[str, list[WonGame]]:
    """Groups games by the name of their rules, since a score in one kind says nothing in another."""
    kinds = defaultdict(list)
    for game in games:
        kinds[game.rules].append(game)
    return kinds
