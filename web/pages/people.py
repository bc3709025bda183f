"""The players' page: seats, names, arrivals and departures, and the ledger of hits."""

from flask import Blueprint, render_template

from web.live.dashboard import dashboard

pages = Blueprint("people", __name__)


@pages.get("/games/<id>/players")
def show(id: str) -> str:
    games = dashboard().table_of(id).games
    seats = games[id].position.roster.seats
    moved_up = {
        seats[i]: (*seats[: i - 1], seats[i], seats[i - 1], *seats[i + 1 :]) for i in range(1, len(seats))
    }
    return render_template(
        "players.html", id=id, game=games[id], moved_up=moved_up, reign=games.reign_left(id)
    )
