"""The score sheet, the corrections made from it, and the history."""

import time

from flask import Blueprint, abort, render_template, request
from werkzeug import Response

from scorer.errors import DoesNotFit
from scorer.game.log import advance
from scorer.play.actions import CorrectRoll
from scorer.play.decisions import decide
from scorer.reports.narration import consequences
from web.live.dashboard import house
from web.pages.forms import page_of, posted_action

pages = Blueprint("sheet", __name__, url_prefix="/games/<id>")


@pages.get("/sheet")
def show(id: str) -> str:
    game = house().room_of(id).games[id]
    numbers, page, count = page_of(len(game.position.turns), 60)
    return render_template("sheet.html", id=id, game=game, numbers=reversed(numbers), page=page, pages=count)


@pages.get("/turns/<int:number>")
def turn(id: str, number: int) -> str:
    room = house().room_of(id)
    game = room.games[id]
    if number >= len(game.position.turns):
        abort(404)
    seen = (throw.sighting for throw in game.position.turns[number].throws if throw.sighting)
    kept = {sighting.picture for sighting in seen if room.store.has_picture(id, sighting.picture)}
    return render_template("turn.html", id=id, game=game, number=number, kept=kept)


@pages.get("/pictures/<name>.jpg")
def picture(id: str, name: str) -> Response:
    return Response(house().room_of(id).store.picture(id, name) or abort(404), mimetype="image/jpeg")


def ways_out(id: str, problem: str) -> str:
    return render_template(
        "ways_out.html", id=id, game=house().room_of(id).games[id], problem=problem, fields=request.form
    )


@pages.post("/preview")
def preview(id: str) -> str:
    game, action = house().room_of(id).games[id], posted_action()
    try:
        events = decide(game, action, time.time())
    except DoesNotFit as problem:
        if not isinstance(action, CorrectRoll):
            raise
        return ways_out(id, str(problem))
    follows = consequences(game.position, advance(game, events).position)
    return render_template(
        "preview.html", id=id, game=game, note=events[-1].note, follows=follows, fields=request.form
    )


@pages.get("/history")
def history(id: str) -> str:
    room = house().room_of(id)
    game = room.games[id]
    versions, page, count = page_of(game.version, 100)
    events = room.store.events(id, versions.start, len(versions))
    entries = [(time.strftime("%d %b %H:%M", time.localtime(event.at)), event) for event in reversed(events)]
    return render_template("history.html", id=id, game=game, entries=entries, page=page, pages=count)
