"""The table's on-off settings, wherever their buttons are."""

from flask import Blueprint, request
from werkzeug import Response

from web.live.dashboard import dashboard
from web.pages.shared.forms import go_back
from web.serving.access import require_host

blueprint = Blueprint("settings", __name__)
_SWITCHES = ("paused", "keep_pictures", "show_odds", "offer_advice")


@blueprint.post("/settings")
def switch() -> Response:
    table = dashboard().table
    changes = {name: request.form[name] == "on" for name in _SWITCHES if name in request.form}
    if "keep_pictures" in changes:
        require_host()
    table.preferences.change(**changes)
    return go_back()
