"""Letting phones join: their QR codes, and the key in them."""

import segno
from flask import Blueprint, abort, flash, render_template, request, url_for
from werkzeug import Response

from vision.sources.browser import BrowserCamera
from web.live.dashboard import dashboard
from web.pages.forms import go_back
from web.serving.access import require_host
from web.serving.lan import own_addresses

pages = Blueprint("phones", __name__)


@pages.get("/phones")
def share() -> str:
    return render_template(
        "phones.html",
        addresses=own_addresses(),
        chosen=_address(),
        link=_link,
        phone_source=BrowserCamera.SOURCE,
    )


def _address() -> str:
    addresses, chosen = own_addresses(), request.args.get("address", "")
    return chosen if chosen in addresses else addresses[0]


def _link(purpose: str) -> str:
    running = dashboard()
    id = running.table.games.at_table
    page = url_for("table.show", id=id) if id else url_for("home.show")
    if purpose == "camera":
        page = url_for("filming.show")
    return f"https://{_address()}:{running.lan_port}{page}?key={running.table.preferences.now.key}"


@pages.get("/phones/<any(camera, screen):purpose>.svg")
def code(purpose: str) -> Response:
    require_host()
    if not dashboard().lan_port:
        abort(404)
    drawing = segno.make(_link(purpose)).svg_inline(light="#fff", omitsize=True)
    return Response(
        drawing.replace("<svg", '<svg xmlns="http://www.w3.org/2000/svg"', 1), mimetype="image/svg+xml"
    )


@pages.post("/phones/key")
def replace_key() -> Response:
    require_host()
    dashboard().replace_key()
    flash("The key is replaced. Every phone must scan the new code.")
    return go_back()
