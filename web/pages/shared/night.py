"""A night: the games that were won between one dawn and the next, and their one champion.

Nights are not stored. Each request makes them from the games' summaries.
"""

import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from scorer.game.game import Game
from web.live.table import Table
from web.pages.shared.standings import StandingsRow, WonGame, standings, won_games
from web.pages.shared.wording import plural
from web.storage.evening import night_of


def this_night() -> date:
    return night_of(time.time())


@dataclass(frozen=True)
class Night:
    day: date
    games: list[WonGame]  # in the order of their wins

    @property
    def is_tonight(self) -> bool:
        return self.day == this_night()

    @property
    def contests(self) -> list[WonGame]:
        """Returns the games of two or more players."""
        return [game for game in self.games if not game.is_solo]

    @cached_property
    def places(self) -> list[StandingsRow]:
        return standings(self.games)

    @property
    def champion(self) -> StandingsRow | None:
        """Returns the first in the standings, or None until a game of two or more has been won."""
        return self.places[0] if self.places else None

    @property
    def verdict(self) -> str:
        """Returns why the champion is that, in words that follow their name."""
        first, second = self.places[0], self.places[:2][-1]
        wins = f"{plural(first.wins, 'win')} in {plural(len(self.contests), 'game')}"
        if first.wins > second.wins:
            return wins
        return f"{wins}, and {'more opponents beaten' if first.beaten > second.beaten else 'the later win'}"


def nights_of(games: Iterable[WonGame]) -> list[Night]:
    """Returns the nights of these games, the latest first."""
    by_day = defaultdict(list)
    for game in sorted(games, key=lambda game: game.won_at):
        by_day[night_of(game.won_at)].append(game)
    return [Night(day, by_day[day]) for day in sorted(by_day, reverse=True)]


def night_on(table: Table, day: date) -> Night:
    return Night(day, won_games(table, day)[::-1])


def night_of_game(table: Table, game: Game) -> Night:
    """Returns the night that a finished game belongs to."""
    return night_on(table, night_of(game.times.won_at) if game.times.won_at else this_night())


def last_played_on(game: Game) -> date | None:
    """Returns the night of an unfinished game's last move, unless that is tonight."""
    if game.position.is_over or not game.last:
        return None
    return day if (day := night_of(game.last.at)) < this_night() else None
