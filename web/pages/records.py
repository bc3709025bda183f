"""The records: standings and each player's figures, over the finished games of each kind."""

from collections import defaultdict
from typing import NamedTuple

from flask import Blueprint, render_template

from scorer.reports.camera_record import CameraFigures
from scorer.reports.fairness import Fairness
from scorer.reports.figures import GameFigures, PlayerFigures
from web.live.dashboard import dashboard
from web.pages.standings import Place, by_kind, standings, tonight
from web.serving.lanes import in_lane

pages = Blueprint("records", __name__)


class Kind(NamedTuple):
    games: int
    ever: list[Place]
    players: dict[str, PlayerFigures]
    zonk: str  # its word


def _kind(ever: list[Place], games: list[GameFigures]) -> Kind:
    summed: dict[str, PlayerFigures] = defaultdict(PlayerFigures)
    for game in games:
        for name, figures in game.players.items():
            summed[name.casefold()] += figures
    return Kind(
        len(games), ever, {place.name: summed[place.name.casefold()] for place in ever}, games[0].zonk
    )


@pages.get("/records")
@in_lane("figures")
def show() -> str:
    table = dashboard().table
    results = table.games.logs.results()
    figures = table.figures.of(result.id for result in results)
    kinds = {
        name: _kind(standings(games), [figures[game.id] for game in games])
        for name, games in by_kind(result for result in results if result.id in figures).items()
    }
    return render_template(
        "records.html",
        kinds=kinds,
        tonight=tonight(table),
        faces=sum((game.faces for game in figures.values()), Fairness((0,) * 6)),
        camera=sum((game.camera for game in figures.values()), CameraFigures(0, 0)),
        unreadable=len(table.games.logs.damaged()),
    )
