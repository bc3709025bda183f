from flask import Blueprint, abort, render_template, request

from scorer.game.adjusting import LONGEST_REASON, adjustment_lines
from web.live.dashboard import dashboard
from web.pages.shared.navigation import back_url

blueprint = Blueprint("adjustments", __name__, url_prefix="/games/<id>")


@blueprint.context_processor
def _limits() -> dict[str, int]:
    return {"longest_reason": LONGEST_REASON}


@blueprint.get("/adjust")
def new(id: str) -> str:
    """Shows the form, which leads back to the table or to the sheet, whichever it was opened from."""
    back = f"/games/{id}/sheet" if "/sheet" in back_url() else f"/games/{id}"
    game = dashboard().table_of(id).games[id]
    return render_template("adjustments/new.html", id=id, game=game, typed=request.args, back=back)


@blueprint.get("/adjustments/<int:number>")
def show(id: str, number: int) -> str:
    game = dashboard().table_of(id).games[id]
    line = next((each for each in adjustment_lines(game.position) if each.number == number), None)
    return render_template("adjustments/edit.html", id=id, game=game, line=line or abort(404))
