"""The score sheet, its open questions, and the history."""

import time

from flask import Blueprint, redirect, render_template, url_for
from werkzeug import Response

from scorer.game.roll_off import is_rolling_off
from scorer.referee.asking import ask, in_order
from web.live.dashboard import dashboard
from web.pages.forms import page_of
from web.pages.grid import ROUNDS_A_PAGE, days_of, grid_of

pages = Blueprint("sheet", __name__, url_prefix="/games/<id>")
_QUESTIONS_A_PAGE = 12


@pages.get("/sheet")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    rows, page, count = page_of(game.position.round_number, ROUNDS_A_PAGE)
    grid = grid_of(game.position, range(rows.start + 1, rows.stop + 1))
    return render_template(
        "sheet.html",
        id=id,
        game=game,
        grid=grid,
        days=days_of(game, grid),
        on_turn=None if is_rolling_off(game.position) else game.position.current,
        page=page,
        pages=count,
    )


@pages.get("/questions")
def questions(id: str) -> Response | str:
    """Once the last is answered, it leads back to the table."""
    game = dashboard().table_of(id).games[id]
    if not game.position.questions:
        return redirect(url_for("table.show", id=id))
    asked = [ask(game.position, each) for each in in_order(game.position)[:_QUESTIONS_A_PAGE]]
    return render_template("questions.html", id=id, game=game, questions=asked)


@pages.get("/history")
def history(id: str) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    versions, page, count = page_of(game.version, 100)
    events = table.games.logs.events(id, versions.start, len(versions))
    entries = [(time.strftime("%d %b %H:%M", time.localtime(event.at)), event) for event in reversed(events)]
    return render_template("history.html", id=id, game=game, entries=entries, page=page, pages=count)
