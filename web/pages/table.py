"""The table view, and the moves made from it."""

import threading
import time

from flask import Blueprint, flash, g, render_template, request, session
from werkzeug import Response

from scorer.coach.advice import advice_for
from scorer.errors import DoesNotFit, Illegal
from scorer.play.actions import CorrectRoll
from scorer.referee.queue import question, question_id
from vision.images import load_image
from web.live.dashboard import dashboard
from web.live.photos import take_photo
from web.pages.forms import go_back, posted_action, uploaded
from web.pages.sheet import ways_out
from web.pages.table_view import TableView, counted, reply_fields, short, shown_dice

pages = Blueprint("table", __name__)
for helper in (shown_dice, counted, question, question_id, reply_fields):
    pages.add_app_template_global(helper)
pages.add_app_template_filter(short)

# Every screen asks for the same page after a move, so it is drawn once.
_drawing = threading.Lock()
_drawn: dict[tuple[str, str, int], str] = {}


def _draw(id: str) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    advice = table.advice.get((id, game.moved))
    return render_template(
        "table.html", id=id, table=table, game=game, view=TableView(game), advice=advice,
        reign=table.games.reign_left(id),
    )  # fmt: skip


@pages.get("/games/<id>")
def show(id: str) -> str:
    games = dashboard().table_of(id).games
    if games[id].position.current is not None and not games.at_table and "X-After" not in request.headers:
        games.bring_to_table(id)
    if "_flashes" in session and "X-After" not in request.headers:
        return _draw(id)
    with _drawing:
        key = id, g.pulse, int(time.monotonic())
        if key not in _drawn:
            _drawn.clear()
            _drawn[key] = _draw(id)
        return _drawn[key]


@pages.post("/games/<id>/act")
def act(id: str) -> Response | str:
    games = dashboard().table_of(id).games
    action = posted_action(games[id].position)
    try:
        games.act(id, action)
    except DoesNotFit as problem:
        if not isinstance(action, CorrectRoll):
            raise
        return ways_out(id, str(problem))
    return go_back()


@pages.post("/games/<id>/photo")
def photo(id: str) -> Response:
    table = dashboard().table_of(id)
    table.games.check_opens(id)
    reading, _ = take_photo(table, id, load_image(uploaded("photo")[0]), ask=True)
    if not reading.dice:
        flash("No dice were found in that photo. Take it from above, with the dice well lit.", "error")
    return go_back()


@pages.post("/games/<id>/advice")
def ask_coach(id: str) -> Response:
    table = dashboard().table_of(id)
    game = table.games[id]
    if not dashboard().table.preferences.now.offer_advice:
        raise Illegal("This table has switched advice off.")
    table.advice = {(id, game.moved): advice_for(game.position)}
    dashboard().pulse.beat()
    return go_back()
