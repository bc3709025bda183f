"""The table view, and the moves made from it."""

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorer.coach.advice import advice_for
from scorer.errors import DoesNotFit, Illegal
from scorer.play.actions import CorrectRoll, HitTap
from scorer.play.subjects import about, overtaken
from vision.images import load_upload
from web.live.dashboard import dashboard
from web.live.photos import take_photo
from web.pages.caller import call
from web.pages.forms import action_in, go_back, uploaded, way_back
from web.pages.once import once
from web.pages.repairs import ways_out
from web.pages.standings import tonight_at
from web.pages.table_view import TableView

pages = Blueprint("table", __name__)


@pages.get("/table")
def being_played() -> Response | str:
    """An address for a screen that is set up before the game is."""
    if id := dashboard().table.games.at_table:
        return redirect(url_for(".show", id=id))
    return render_template("waiting.html")


@pages.get("/games/<id>")
def show(id: str) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    if game.position.current is not None and not table.games.at_table:
        table.games.bring_to_table(id)
    if "X-After" not in request.headers:
        table.pad.stop_test()  # whoever comes back to the table means their next throw
    view = TableView(game)
    return render_template(
        "table.html",
        id=id,
        table=table,
        game=game,
        view=view,
        call=call(view),
        advice=table.advice.get((id, game.moved)),
        reign=table.games.reign_left(id),
        tonight=tonight_at(table, game.position.rules.name) if game.position.winner is not None else None,
    )


@pages.post("/games/<id>/act")
def act(id: str) -> Response | str:
    games = dashboard().table_of(id).games
    action = action_in(request.form, games[id].position)
    try:
        game = games.act(id, action)
    except DoesNotFit as problem:
        if not isinstance(action, CorrectRoll):
            raise
        return ways_out(id, request.form, str(problem))
    told_by_the_page = way_back() == url_for(".show", id=id) or isinstance(action, HitTap)
    if game.last and game.last.tap == action.tap and ("confirm" in request.args or not told_by_the_page):
        flash(game.last.note)
    return go_back()


@pages.post("/games/<id>/photo")
@once
def photo(id: str) -> ResponseReturnValue:
    table = dashboard().table_of(id)
    table.games.check_opens(id)
    picture, game = load_upload(uploaded("photo")[0]), table.games[id]
    if request.form.get("about") not in (None, about(game, "roll", {})):
        raise overtaken(game)
    reading, _ = take_photo(table, id, picture, ask=True)
    if not reading.found:
        raise Illegal("No dice were found in that photo. Take it from above, with the dice well lit.")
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
