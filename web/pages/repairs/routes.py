"""A turn's page has a form for each repair, and each leads to `preview`.

That decides the action without storing it, and shows what would follow. Its Apply button then posts the same
action to the table's `act`.
"""

import time
from collections.abc import Callable, Mapping

from flask import Blueprint, abort, render_template, request
from msgspec.structs import replace
from werkzeug import Response

from scorer.errors import DoesNotFit, Illegal, Stale
from scorer.game.position import Position
from scorer.play.action import digest
from scorer.play.actions import about
from scorer.play.actions.repairs import CorrectRoll
from scorer.play.actions.seats import EndGame, Leave
from scorer.play.decisions import decide
from scorer.referee.asking import ask
from scorer.repairs.throws import may_have_tapped
from scorer.repairs.turns import merge_turns, split_turn
from scorer.reports.narration import consequences
from web.live.dashboard import dashboard
from web.pages.shared.forms import action_in, doubt_about
from web.pages.shared.navigation import back_url
from web.pages.sheet.view import page_with

blueprint = Blueprint("repairs", __name__, url_prefix="/games/<id>")
# The actions whose previews have words of their own.
_PREVIEWS: dict[type, str] = {Leave: "repairs/leaving.html", EndGame: "repairs/ending.html"}


def _is_allowed(repair: Callable[..., Position], position: Position, *place: int) -> bool:
    """Says whether the rules allow a repair, by trying it."""
    try:
        repair(position, *place, shift=False)
    except Illegal:
        return False
    return True


def _where_to_split(position: Position, number: int) -> list[int]:
    """Returns the throws that may have been the next player's first. One of all the dice always may."""
    return [
        roll
        for roll, throw in enumerate(position.turns[number].throws)
        if roll
        and (len(throw.dice) == position.rules.dice or _is_allowed(split_turn, position, number, roll))
    ]


def _sheet_url(id: str, position: Position, number: int) -> str:
    """Returns the path of the score sheet's page that has this turn."""
    page = page_with(position, number)
    return f"/games/{id}/sheet?page={page}" if page > 1 else f"/games/{id}/sheet"


@blueprint.get("/turns/<int:number>")
def turn(id: str, number: int) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    if number >= len(game.position.turns):
        abort(404)
    position, shown = game.position, game.position.turns[number]
    sightings = {throw.id: seen for throw in shown.throws if (seen := position.sighting_of(throw))}
    return render_template(
        "repairs/turn.html",
        id=id,
        game=game,
        number=number,
        pictures={
            throw: seen.picture for throw, seen in sightings.items() if table.pictures.has(id, seen.picture)
        },
        questions=[
            ask(position, each) for each, asked in position.questions.items() if shown.id in asked.turns
        ],
        may_merge=_is_allowed(merge_turns, position, number),
        splits=_where_to_split(position, number),
        may_have_tapped=may_have_tapped(position, number),
        sheet=_sheet_url(id, game.position, number),
    )


@blueprint.get("/pictures/<name>.jpg")
def picture(id: str, name: str) -> Response:
    return Response(dashboard().table_of(id).pictures.get(id, name) or abort(404), mimetype="image/jpeg")


def does_not_fit_page(id: str, form: Mapping[str, str], problem: str) -> str:
    """Draws the two ways on, for a corrected throw that the rest of its turn cannot follow.

    They are to end the turn there, and to type its total.
    """
    game = dashboard().table_of(id).games[id]
    whole_turn = about(game, "correct_turn", {"turn": getattr(action_in(form, game.position), "turn", 0)})
    fields = {name: form[name] for name in ("type", "turn", "roll", "dice")}
    fields |= {"version": str(game.version), "about": whole_turn, "back": back_url()}
    return render_template("repairs/does_not_fit.html", id=id, game=game, problem=problem, fields=fields)


@blueprint.route("/preview", methods=["GET", "POST"])
def preview(id: str) -> str:
    """Shows what an action would do, without doing it.

    The pages ask by GET, so that a browser's Back can come here again. By then the action may have been
    applied, or have gone stale, and the page says so.
    """
    game = dashboard().table_of(id).games[id]
    form = request.form if request.method == "POST" else request.args
    action = action_in(form, game.position)
    shown = {"id": id, "game": game, "sheet": _sheet_url(id, game.position, getattr(action, "turn", -1))}
    while game.has_undone(action.idempotency_key):  # it is offered again, under a new key
        action = replace(action, idempotency_key=digest(action.idempotency_key))
    if action.idempotency_key in game.idempotency_keys:
        return render_template("repairs/outdated_preview.html", **shown)
    try:
        outcome = decide(game, action, time.time())
    except DoesNotFit as problem:
        if not isinstance(action, CorrectRoll):
            raise
        return does_not_fit_page(id, form, str(problem))
    except Stale as problem:
        if request.method == "POST":
            raise
        return render_template("repairs/outdated_preview.html", problem=str(problem), **shown)
    fields = {name: text for name, text in form.items() if name != "back"}
    return render_template(
        _PREVIEWS.get(type(action), "repairs/preview.html"),
        note=outcome.events[-1].note if outcome.events else "",
        doubt=doubt_about(action, game.position),
        follows=consequences(game.position, outcome.game.position),
        fields=fields | {"tap": action.idempotency_key, "about": digest(action.subject(game)), "sure": "on"},
        **shown,
    )
