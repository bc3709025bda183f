"""The home page: starting, resuming, importing and deleting games."""

import time
from collections.abc import Mapping

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response

from scorer.errors import Malformed
from scorer.game.game import new_game
from scorer.rules.house_rules import with_options
from web.formats.exports import import_json
from web.live.dashboard import dashboard
from web.live.demo import DEMO
from web.pages.forms import uploaded

pages = Blueprint("home", __name__)


def _to_game(id: str) -> Response:
    return redirect(url_for("table.show", id=id), 303)


def _home(typed: Mapping[str, str], names: list[str], error: str = "") -> str:
    table, demo = dashboard().table, dashboard().demo
    saved = table.games.logs.summaries()
    games = [
        (id, time.strftime("%d %b %Y, %H:%M", time.localtime(played)), summary)
        for id, played, summary in (demo.games.logs.summaries() if demo else []) + saved
    ]
    last_players = [name for name, _ in saved[0][2].scores] if saved else []
    choices = table.rulebooks.choices()
    return render_template(
        "home.html", games=games, choices=choices, typed=typed, names=names or last_players, error=error
    )


@pages.get("/")
def show() -> str:
    return _home({"rules": request.args.get("rules", "zonk")}, [])


@pages.post("/games")
def start() -> Response | tuple[str, int]:
    names = [name for name in request.form.getlist("player") if name.strip()]
    try:
        options = {
            key: value for key in ("dice", "target", "hits") if (value := request.form.get(key, "").strip())
        }
        rules = with_options(dashboard().table.rulebooks.called(request.form.get("rules", "zonk")), options)
        game = new_game(rules, names, roll_off=rules.roll_off)
    except Malformed as error:
        return _home(request.form, names, str(error)), 400
    return _to_game(dashboard().table.games.start(game))


@pages.post("/games/<id>/rematch")
def rematch(id: str) -> Response:
    position = dashboard().table_of(id).games[id].position
    roster, games = position.roster, dashboard().table.games
    rules = with_options(position.rules, {"hit_unit": roster.hit_unit, "king_title": roster.king_title})
    names = [position.name(player) for player in roster.present(len(position.turns))]
    game = new_game(rules, names, roll_off=rules.roll_off)
    # Two people who tap Rematch at once mean the same game.
    if games.at_table and games[games.at_table] == game:
        return _to_game(games.at_table)
    return _to_game(games.start(game))


@pages.post("/games/<id>/resume")
def resume(id: str) -> Response:
    dashboard().table_of(id).games.bring_to_table(id)
    return _to_game(id)


@pages.post("/games/<id>/delete")
def delete(id: str) -> Response:
    games = dashboard().table_of(id).games
    games.logs.check_exists(id)  # a damaged game can be deleted too
    games.delete(id)
    flash("The game and its pictures are deleted.")
    return redirect(url_for(".show"), 303)


@pages.post("/import")
def import_game() -> Response:
    return _to_game(dashboard().table.games.file(*import_json(uploaded("file")[0])))


@pages.post("/demo")
def demo() -> Response:
    dashboard().start_demo()
    return _to_game(DEMO)
