"""A game's history."""

import time

from flask import Blueprint, render_template

from web.live.dashboard import dashboard
from web.pages.shared.forms import page_of

blueprint = Blueprint("history", __name__, url_prefix="/games/<id>")


@blueprint.get("/history")
def show(id: str) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    versions, page, count = page_of(game.version, 100)
    events = table.games.logs.events(id, versions.start, len(versions))
    entries = [(time.strftime("%d %b %H:%M", time.localtime(event.at)), event) for event in reversed(events)]
    return render_template("history/history.html", id=id, game=game, entries=entries, page=page, pages=count)
