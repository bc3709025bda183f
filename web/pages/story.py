"""The story of one game."""

from typing import NamedTuple

from flask import Blueprint, render_template

from scorer.game.adjusting import adjustment_lines
from scorer.game.position import Position
from scorer.reports.figures import game_figures
from web.live.dashboard import dashboard
from web.serving.lanes import in_lane

pages = Blueprint("story", __name__)
_MOST_POINTS_DRAWN = 120
_WIDTH, _HEIGHT = 400, 190


class Race(NamedTuple):
    turns: list[int]  # how many had been played at each point drawn
    totals: list[list[int]]  # for each player
    low: int
    high: int

    def y(self, total: int) -> float:
        return round(_HEIGHT * (self.high - total) / (self.high - self.low), 1)

    def line(self, player: int) -> str:
        across = _WIDTH / max(1, self.turns[-1])
        return " ".join(
            f"{turn * across:.1f},{self.y(t)}"
            for turn, t in zip(self.turns, self.totals[player], strict=True)
        )

    @property
    def order(self) -> list[int]:
        """The players, as their lines end from top to bottom."""
        return sorted(range(len(self.totals)), key=lambda player: -self.totals[player][-1])


def race_of(position: Position) -> Race:
    played = position.turn_number
    turns = sorted({*range(0, played, max(1, -(-played // _MOST_POINTS_DRAWN))), played})
    totals = [
        [position.standing_before(n).scores[p].total for n in turns]
        for p in range(len(position.roster.players))
    ]
    return Race(turns, totals, min(map(min, totals)), max(1, *map(max, totals)))


@pages.get("/games/<id>/story")
@in_lane("figures")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    position = game.position
    return render_template(
        "story.html",
        id=id,
        game=game,
        race=race_of(position),
        figures=game_figures(position),
        adjustments=[line.adjustment for line in adjustment_lines(position) if not line.void],
    )
