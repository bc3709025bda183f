"""The table view, and the moves made from it."""

import time
from urllib.parse import urlsplit

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorer.coach.advice import advice_for
from scorer.coach.taking_over import offer_advice_for
from scorer.errors import DoesNotFit, Illegal
from scorer.game.game import Game
from scorer.play.action import Action, overtaken
from scorer.play.actions import about
from scorer.play.actions.hits import HitAction
from scorer.play.actions.repairs import CorrectRoll
from scorer.play.decisions import decide
from vision.images import load_upload
from web import limits
from web.live.dashboard import dashboard
from web.live.photos import take_photo
from web.live.teaching import act_and_learn
from web.pages.repairs.routes import ways_out
from web.pages.shared.forms import (
    action_in,
    doubt_about,
    go_back,
    idempotency_key_in,
    is_from_the_outbox,
    uploaded,
    way_back,
)
from web.pages.shared.idempotency import once
from web.pages.shared.night import last_played_on, night_after
from web.pages.table.audio import audio_for
from web.pages.table.coaching import coaching
from web.pages.table.view import TableView
from web.serving.pools import in_pool

blueprint = Blueprint("table", __name__)


@blueprint.get("/table")
def being_played() -> Response | str:
    """An address for a screen that is set up before the game is."""
    if id := dashboard().table.games.at_table:
        return redirect(url_for(".show", id=id))
    return render_template("table/no_game.html")


@blueprint.get("/games/<id>")
def show(id: str) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    if game.position.current is not None and not table.games.at_table:
        table.games.bring_to_table(id)
    if "X-After" not in request.headers and urlsplit(request.referrer or "").path == url_for("camera.setup"):
        table.pad.stop_test()  # whoever comes back from testing means their next throw. Other screens do not
    view, advice = TableView(game), table.advice.get((id, game.moved))
    return render_template(
        "table/table.html",
        id=id,
        table=table,
        game=game,
        view=view,
        audio=audio_for(table, id, view),
        coaching=advice and coaching(game.position, advice),
        reign=table.games.reign_left(id),
        night=night_after(table, game) if game.position.is_over else None,
        last_played=last_played_on(game),
    )


def _asked_about(id: str, game: Game, action: Action, doubt: str) -> ResponseReturnValue:
    """The question about a doubtful total. One that would be refused anyway is refused now."""
    decide(game, action, time.time())
    question = f"{doubt} Count it all the same?"
    if is_from_the_outbox():
        return {"question": question, "yes": f"Yes, {action.total:,}"}, 428
    fields = request.form.to_dict() | {"tap": action.idempotency_key}
    return render_template(
        "table/doubtful_total.html", id=id, game=game, question=question, fields=fields, back=way_back()
    )


def _sent_again(game: Game, idempotency_key: str) -> Response:
    """It changes nothing. The outbox only wants an answer, but a person may think it done again."""
    if game.has_undone(idempotency_key) and not is_from_the_outbox():
        flash("That was counted and then undone, so nothing has changed. Enter it afresh, or Redo.", "error")
    return go_back()


@blueprint.post("/games/<id>/act")
def act(id: str) -> ResponseReturnValue:
    table = dashboard().table_of(id)
    game = table.games[id]
    if (
        idempotency_key := idempotency_key_in(request.form)
    ) in game.idempotency_keys:  # before its dice are read, which depends on the game
        return _sent_again(game, idempotency_key)
    action = action_in(request.form, game.position)
    if "sure" not in request.form and (doubt := doubt_about(action, game.position)):
        return _asked_about(id, game, action, doubt)
    try:
        game = act_and_learn(table, id, action)
    except DoesNotFit as problem:
        if is_from_the_outbox() or not isinstance(action, CorrectRoll):
            raise
        return ways_out(id, request.form, str(problem))
    told_by_the_page = way_back() == url_for(".show", id=id) or isinstance(action, HitAction)
    if (
        game.last
        and game.last.idempotency_key == action.idempotency_key
        and ("confirm" in request.args or not told_by_the_page)
    ):
        flash(game.last.note)
    return go_back()


@blueprint.post("/games/<id>/photo")
@in_pool("files", limits.UPLOAD_BYTES)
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


@blueprint.post("/games/<id>/advice")
@in_pool("advice")
def ask_coach(id: str) -> Response:
    table = dashboard().table_of(id)
    game = table.games[id]
    if not dashboard().table.preferences.now.offer_advice:
        raise Illegal("This table has switched advice off.")
    table.advice = {(id, game.moved): offer_advice_for(game.position) or advice_for(game.position)}
    dashboard().changes.bump()
    return go_back()
