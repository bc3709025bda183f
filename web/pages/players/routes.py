from collections.abc import Sequence

from flask import Blueprint, render_template

from scorer.game.position import Position
from web.live.dashboard import dashboard

blueprint = Blueprint("players", __name__)


def _costly_to_leave(position: Position) -> set[int]:
    """Returns the players who are asked before they leave.

    Their leaving would give up a stake or a last turn, or end the game.
    """
    if position.standing.finished or position.round_number == position.rules.rounds:
        return set(position.to_play)
    return set(position.to_play[:1] if position.throws else ())


def _moved_up(seats: Sequence[int]) -> dict[int, tuple[int, ...]]:
    """Returns, for each player but the first, the seats after they have swapped with the one before."""
    return {
        seats[i]: (*seats[: i - 1], seats[i], seats[i - 1], *seats[i + 1 :]) for i in range(1, len(seats))
    }


@blueprint.get("/games/<id>/players")
def show(id: str) -> str:
    games = dashboard().table_of(id).games
    return render_template(
        "players/players.html",
        id=id,
        game=games[id],
        moved_up=_moved_up(games[id].position.roster.seats),
        costly_to_leave=_costly_to_leave(games[id].position),
        reign=games.reign_left(id),
    )
