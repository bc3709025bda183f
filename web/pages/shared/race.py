"""The race as a line chart: each player's total, step by step."""

from math import ceil
from typing import NamedTuple

from scorer.game.position import Position

WIDTH, HEIGHT = 400, 190  # of the chart, in its own units
_MOST_POINTS_DRAWN = 120  # more could not be told apart at that width


class Race(NamedTuple):
    steps: list[int]  # how many turns or games had been played at each point drawn
    totals: list[list[int]]  # for each player

    @property
    def low(self) -> int:
        return min(map(min, self.totals))

    @property
    def high(self) -> int:
        """Returns the total at the chart's top, which is above `low` even before anybody has scored."""
        return max(self.low + 1, *map(max, self.totals))

    def y(self, total: int) -> float:
        """Returns how far below the chart's top a total lies."""
        return round(HEIGHT * (self.high - total) / (self.high - self.low), 1)

    def points(self, player: int) -> list[tuple[float, float]]:
        """Returns the x and y of each point on a player's line."""
        across, high, low = WIDTH / max(1, self.steps[-1]), self.high, self.low
        return [
            (step * across, HEIGHT * (high - total) / (high - low))
            for step, total in zip(self.steps, self.totals[player], strict=True)
        ]

    def line(self, player: int) -> str:
        """Returns a player's line as an SVG polyline's `points`."""
        return " ".join(f"{x:.1f},{y:.1f}" for x, y in self.points(player))

    @property
    def order(self) -> list[int]:
        """Returns the players as their lines end, from top to bottom."""
        return sorted(range(len(self.totals)), key=lambda player: -self.totals[player][-1])


def race_of(position: Position) -> Race:
    """Returns a game's race, with only some of the turns if it is long."""
    played = position.turn_number
    stride = max(1, ceil(played / _MOST_POINTS_DRAWN))
    turns = [*range(0, played, stride), played]
    standings = [position.standing_before(number) for number in turns]
    players = range(len(position.roster.players))
    return Race(turns, [[standing.scores[player].total for standing in standings] for player in players])
