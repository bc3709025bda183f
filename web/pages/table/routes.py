"""The table view, and `act`, to which every screen's forms post their actions."""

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
from web.pages.repairs.routes import does_not_fit_page
from web.pages.shared.files import uploaded
from web.pages.shared.forms import action_in, doubt_about, is_from_the_outbox
from web.pages.shared.idempotency import idempotency_key_in, idempotent
from web.pages.shared.navigation import back_url, redirect_back
from web.pages.shared.night import last_played_on, night_of_game
from web.pages.table.audio import audio_for
from web.pages.table.coaching import coaching
from web.pages.table.view import TableView
from web.serving.pools import in_pool

blueprint = Blueprint("table", __name__)


@blueprint.get("/table")
def being_played() -> Response | str:
    """Leads to the game at the table, or waits for one. It is for a screen that is set up beforehand."""
    if id := dashboard().table.games.at_table:
        return redirect(url_for(".show", id=id))
    return render_template("table/no_game.html")


def _comes_from_the_camera_page() -> bool:
    is_long_poll = "X-After" in request.headers
    return not is_long_poll and urlsplit(request.referrer or "").path == url_for("camera.setup")


@blueprint.get("/games/<id>")
def show(id: str) -> str:
    """Draws the table view. If no game is at the table, an unfinished one comes there by being opened."""
    table = dashboard().table_of(id)
    game = table.games[id]
    if game.position.current is not None and not table.games.at_table:
        table.games.bring_to_table(id)
    if _comes_from_the_camera_page():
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
        night=night_of_game(table, game) if game.position.is_over else None,
        last_played=last_played_on(game),
    )


def _ask_about_total(id: str, game: Game, action: Action, doubt: str) -> ResponseReturnValue:
    """Asks whether a doubtful total is meant. One that would be refused anyway is refused now."""
    decide(game, action, time.time())
    question = f"{doubt} Count it all the same?"
    if is_from_the_outbox():
        return {"question": question, "yes": f"Yes, {action.total:,}"}, 428
    fields = request.form.to_dict() | {"tap": action.idempotency_key}
    return render_template(
        "table/doubtful_total.html", id=id, game=game, question=question, fields=fields, back=back_url()
    )


def _answer_repeat(game: Game, idempotency_key: str) -> Response:
    """Answers a form that has counted already, and changes nothing.

    The outbox only wants an answer. But a person who sends an undone action again may think it done again,
    and is told.
    """
    if game.has_undone(idempotency_key) and not is_from_the_outbox():
        flash("That was counted and then undone, so nothing has changed. Enter it afresh, or Redo.", "error")
    return redirect_back()


def _needs_a_notice(id: str, action: Action) -> bool:
    """Says whether to confirm an action in words. The table view shows it anyway, and any page shows hits."""
    is_shown_anyway = back_url() == url_for(".show", id=id) or isinstance(action, HitAction)
    return "confirm" in request.args or not is_shown_anyway


@blueprint.post("/games/<id>/act")
def act(id: str) -> ResponseReturnValue:
    """Applies a form's action and leads back, unless it is a repeat or needs a question first."""
    table = dashboard().table_of(id)
    game = table.games[id]
    # A repeat is recognised first, because its dice may no longer parse in the game as it is now.
    idempotency_key = idempotency_key_in(request.form)
    if idempotency_key in game.idempotency_keys:
        return _answer_repeat(game, idempotency_key)
    action = action_in(request.form, game.position)
    if "sure" not in request.form and (doubt := doubt_about(action, game.position)):
        return _ask_about_total(id, game, action, doubt)
    try:
        game = act_and_learn(table, id, action)
    except DoesNotFit as problem:
        if is_from_the_outbox() or not isinstance(action, CorrectRoll):
            raise
        return does_not_fit_page(id, request.form, str(problem))
    if game.last and game.last.idempotency_key == action.idempotency_key and _needs_a_notice(id, action):
        flash(game.last.note)
    return redirect_back()


@blueprint.post("/games/<id>/photo")
@in_pool("files", limits.UPLOAD_BYTES)
@idempotent
def photo(id: str) -> ResponseReturnValue:
    """Reads a photo as the next throw, unless somebody has thrown since the form was drawn."""
    table = dashboard().table_of(id)
    table.games.check_opens(id)
    picture, game = load_upload(uploaded("photo")[0]), table.games[id]
    if request.form.get("about") not in (None, about(game, "roll", {})):
        raise overtaken(game)
    reading, _ = take_photo(table, id, picture, ask=True)
    if not reading.found:
        raise Illegal("No dice were found in that photo. Take it from above, with the dice well lit.")
    return redirect_back()


@blueprint.post("/games/<id>/advice")
@in_pool("advice")
def ask_coach(id: str) -> Response:
    """Works out the coach's advice, which every screen then shows until the next move."""
    table = dashboard().table_of(id)
    game = table.games[id]
    if not dashboard().table.preferences.now.offer_advice:
        raise Illegal("This table has switched advice off.")
    table.advice = {(id, game.moved): offer_advice_for(game.position) or advice_for(game.position)}
    dashboard().changes.bump()
    return redirect_back()
