from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from scorer.referee.asking import ask, in_order
from web.live.dashboard import dashboard

blueprint = Blueprint("questions", __name__, url_prefix="/games/<id>")
_QUESTIONS_A_PAGE = 12


@blueprint.get("/questions")
def show(id: str) -> Response | str:
    """Lists the open questions. Once the last is answered, it leads back to the table."""
    game = dashboard().table_of(id).games[id]
    if not game.position.questions:
        return redirect(url_for("table.show", id=id))
    asked = [ask(game.position, each) for each in in_order(game.position)[:_QUESTIONS_A_PAGE]]
    return render_template("questions/questions.html", id=id, game=game, questions=asked)
