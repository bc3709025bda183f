from collections import defaultdict
from typing import NamedTuple

from flask import Blueprint, render_template

from scorer.reports.camera_record import CameraFigures
from scorer.reports.fairness import Fairness
from scorer.reports.figures import GameFigures, PlayerFigures
from web.live.dashboard import dashboard
from web.pages.shared.standings import StandingsRow, WonGame, by_kind, standings, won_games
from web.serving.pools import in_pool

blueprint = Blueprint("records", __name__)


class Kind(NamedTuple):
    """The records of one kind of game."""

    games: int
    all_time: list[StandingsRow]
    best: dict[str, int]  # each player's highest final score
    players: dict[str, PlayerFigures]
    zonk: str  # what these rules call a zonk


def _kind(games: list[WonGame], figures: dict[str, GameFigures]) -> Kind:
    summed, best = defaultdict[str, PlayerFigures](PlayerFigures), dict[str, int]()
    for game in games:
        for name, on_sheet, total, _ in game.finishes:
            summed[name] += figures[game.id].players.get(on_sheet, PlayerFigures())
            best[name] = max(total, best.get(name, total))
    all_time = standings(games)
    in_order = {place.name: summed[place.name] for place in all_time} | summed
    return Kind(len(games), all_time, best, in_order, figures[games[0].id].zonk)


@blueprint.get("/records")
@in_pool("figures")
def show() -> str:
    table = dashboard().table
    games = won_games(table)
    figures = table.figures.of([game.id for game in games])
    kinds = by_kind(game for game in games if game.id in figures)
    kinds_summed = {name: _kind(games, figures) for name, games in kinds.items()}
    return render_template(
        "records/records.html",
        kinds=kinds_summed,
        players=sorted({name for kind in kinds_summed.values() for name in kind.players}, key=str.casefold),
        faces=sum((game.faces for game in figures.values()), Fairness((0,) * 6)),
        camera=sum((game.camera for game in figures.values()), CameraFigures(0, 0)),
        unreadable=len(table.games.logs.damaged()),
    )
