import time

from flask import Blueprint, render_template

from web.live.dashboard import dashboard
from web.pages.shared.navigation import requested_page

blueprint = Blueprint("history", __name__, url_prefix="/games/<id>")
_EVENTS_A_PAGE = 100


@blueprint.get("/history")
def show(id: str) -> str:
    table = dashboard().table_of(id)
    game = table.games[id]
    page = requested_page(game.version, _EVENTS_A_PAGE)
    events = table.games.logs.events(id, page.items.start, len(page.items))
    entries = [(time.strftime("%d %b %H:%M", time.localtime(event.at)), event) for event in reversed(events)]
    return render_template("history/history.html", id=id, game=game, entries=entries, page=page)
