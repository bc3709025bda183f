from flask import Blueprint, request
from werkzeug import Response

from web.live.dashboard import dashboard
from web.pages.shared.navigation import redirect_back
from web.serving.access import require_host

blueprint = Blueprint("settings", __name__)
_SWITCHES = ("paused", "keep_pictures", "show_odds", "offer_advice")


@blueprint.post("/settings")
def switch() -> Response:
    """Sets each switch that the form names. Only the host decides whether pictures are kept."""
    table = dashboard().table
    changes = {name: request.form[name] == "on" for name in _SWITCHES if name in request.form}
    if "keep_pictures" in changes:
        require_host()
    table.preferences.change(**changes)
    return redirect_back()
