"""The score sheet, the corrections made from it, and the history."""

import time

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from scorer.errors import DoesNotFit
from scorer.play.actions import CorrectRoll, Leave
from scorer.play.decisions import decide
from scorer.reports.narration import consequences, result_of
from web.live.dashboard import dashboard
from web.pages.forms import page_of, posted_action

pages = Blueprint("sheet", __name__, url_prefix="/games/<id>")
pages.add_app_template_global(result_of)


@pages.get("/sheet")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    numbers, page, count = page_of(len(game.position.turns), 60)
    return render_template("sheet.html", id=id, game=game, numbers=reversed(numbers), page=page, pages=count)


@pages.get("/turns/<int:number>")
def turn(id: str, number: int) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    if number >= len(game.position.turns):
        abort(404)
    seen = (throw.sighting for throw in game.position.turns[number].throws if throw.sighting)
    kept = {sighting.picture for sighting in seen if table.pictures.has(id, sighting.picture)}
    return render_template("turn.html", id=id, game=game, number=number, kept=kept)


@pages.get("/pictures/<name>.jpg")
def picture(id: str, name: str) -> Response:
    return Response(dashboard().table_of(id).pictures.get(id, name) or abort(404), mimetype="image/jpeg")


def ways_out(id: str, problem: str) -> str:
    return render_template(
        "ways_out.html", id=id, game=dashboard().table_of(id).games[id], problem=problem, fields=request.form
    )


@pages.post("/preview")
def preview(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    action = posted_action(game.position)
    try:
        outcome = decide(game, action, time.time())
    except DoesNotFit as problem:
        if not isinstance(action, CorrectRoll):
            raise
        return ways_out(id, str(problem))
    follows = consequences(game.position, outcome.game.position)
    page = "leaving.html" if isinstance(action, Leave) else "preview.html"
    return render_template(
        page, id=id, game=game, note=outcome.events[-1].note, follows=follows, fields=request.form
    )


@pages.get("/history")
def history(id: str) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    versions, page, count = page_of(game.version, 100)
    events = table.games.logs.events(id, versions.start, len(versions))
    entries = [(time.strftime("%d %b %H:%M", time.localtime(event.at)), event) for event in reversed(events)]
    return render_template("history.html", id=id, game=game, entries=entries, page=page, pages=count)
