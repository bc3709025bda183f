import segno
from flask import Blueprint, abort, flash, render_template, request, url_for
from flask.globals import app_ctx
from werkzeug import Response

from scorer.errors import Illegal
from vision.sources.browser import BrowserCamera
from web.live.dashboard import dashboard
from web.pages.camera.routes import use_camera
from web.pages.shared.navigation import redirect_back
from web.serving.access import require_host
from web.serving.lan import own_addresses
from web.serving.server import open_to_phones

blueprint = Blueprint("phones", __name__)


@blueprint.get("/phones")
def share() -> str:
    return render_template("phones/phones.html", addresses=own_addresses(), chosen=_address(), link=_link)


@blueprint.post("/phones/open")
def let_in() -> Response:
    """Lets phones join until Zonkcam stops, as `--lan` does. With `camera`, one becomes the camera too."""
    require_host()
    running = dashboard()
    try:
        open_to_phones(app_ctx.app, running, any_port=True)
    except OSError as error:
        raise Illegal(str(error)) from None
    if "camera" in request.form and not running.table.watcher.camera.receives_frames:
        use_camera(BrowserCamera.SOURCE)
    return redirect_back()


def _address() -> str:
    """Returns the address of this computer that the query asks for, or else its likeliest."""
    addresses, chosen = own_addresses(), request.args.get("address", "")
    return chosen if chosen in addresses else addresses[0]


def _link(purpose: str) -> str:
    """Returns the link in a QR code, with the key. Its purpose is "camera" or "screen"."""
    running = dashboard()
    id = running.table.games.at_table
    page = url_for("table.show", id=id) if id else url_for("table.being_played")
    if purpose == "camera":
        page = url_for("filming.show")
    return f"https://{_address()}:{running.lan_port}{page}?key={running.table.preferences.now.key}"


@blueprint.get("/phones/<any(camera, screen):purpose>.svg")
def code(purpose: str) -> Response:
    require_host()
    if not dashboard().lan_port:
        abort(404)
    drawing = segno.make(_link(purpose)).svg_inline(light="#fff", omitsize=True)
    return Response(
        drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), mimetype="image/svg+xml"
    )


@blueprint.post("/phones/key")
def replace_key() -> Response:
    require_host()
    dashboard().replace_key()
    flash("The key is replaced. Every phone must scan the new code.")
    return redirect_back()
