"""The players' page: seats, names, arrivals and departures, and the ledger of hits."""

from flask import Blueprint, render_template

from scorer.game.position import Position
from web.live.dashboard import dashboard

blueprint = Blueprint("players", __name__)


def _costly_to_leave(position: Position) -> set[int]:
    """Those who are asked first: their leaving would give up a stake or a last turn, or end the game."""
    if position.standing.finished or position.round_number == position.rules.rounds:
        return set(position.to_play)
    return set(position.to_play[:1] if position.throws else ())


@blueprint.get("/games/<id>/players")
def show(id: str) -> str:
    games = dashboard().table_of(id).games
    seats = games[id].position.roster.seats
    moved_up = {
        seats[i]: (*seats[: i - 1], seats[i], seats[i - 1], *seats[i + 1 :]) for i in range(1, len(seats))
    }
    return render_template(
        "players/players.html",
        id=id,
        game=games[id],
        moved_up=moved_up,
        costly_to_leave=_costly_to_leave(games[id].position),
        reign=games.reign_left(id),
    )
