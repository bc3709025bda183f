"""The story of one game, and each player's record across all of them."""

from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from flask import Blueprint, render_template

from scorer.game.position import Position
from scorer.reports.fairness import Fairness, fairness
from scorer.reports.figures import CameraFigures, PlayerFigures, camera_figures, player_figures
from web.live.dashboard import dashboard
from web.storage.database import StorageError

pages = Blueprint("story", __name__)
_MOST_POINTS_DRAWN = 120
_WIDTH, _HEIGHT = 300, 190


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

    def label_heights(self) -> dict[int, float]:
        """Each line's label sits at its end, moved down where two would overlap."""
        heights, lowest = {}, -99.0
        players = sorted(range(len(self.totals)), key=lambda player: -self.totals[player][-1])
        for rank, player in enumerate(players):
            room_left = _HEIGHT - 14 * (len(players) - 1 - rank)
            lowest = heights[player] = max(lowest + 14, min(self.y(self.totals[player][-1]), room_left))
        return heights


def race_of(position: Position) -> Race:
    played = position.turn_number
    turns = sorted({*range(0, played, max(1, -(-played // _MOST_POINTS_DRAWN))), played})
    totals = [
        [position.standing_before(n).scores[p].total for n in turns]
        for p in range(len(position.roster.players))
    ]
    return Race(turns, totals, min(map(min, totals)), max(1, *map(max, totals)))


def _summed(positions: Iterable[Position]) -> dict[str, object]:
    players: dict[str, PlayerFigures] = defaultdict(PlayerFigures)
    faces, camera = Fairness((0,) * 6), CameraFigures(0, 0)
    for position in positions:
        for player, record in enumerate(player_figures(position)):
            players[position.name(player)] += record
        faces, camera = faces + fairness(position), camera + camera_figures(position)
    return {"players": players, "faces": faces, "camera": camera}


@pages.get("/games/<id>/story")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    return render_template(
        "story.html", id=id, game=game, race=race_of(game.position), **_summed([game.position])
    )


@pages.get("/records")
def all_games() -> str:
    logs, unreadable = dashboard().table.games.logs, []

    def positions() -> Iterable[Position]:
        for id, _, _ in logs.summaries():
            try:
                yield logs.load(id).position
            except StorageError:
                unreadable.append(id)

    return render_template("story.html", **_summed(positions()), unreadable=len(unreadable))
