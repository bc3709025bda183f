"""Makes the Flask app out of the API and the screens, and answers every refusal.

Views refuse by raising. `_STATUS` gives each kind of error its HTTP status, and `_refuse` puts it in the form
that the sender can use.
"""

import io
import mimetypes
import pkgutil
import secrets
from importlib import import_module
from pathlib import Path

from flask import Blueprint, Flask, Request, current_app, flash, g, redirect, render_template, request
from flask.typing import ResponseReturnValue
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from scorer.dice import count_dice
from scorer.errors import AlreadyCounted, Malformed, Refused, Stale
from vision.images import ImageError, ImageTooLarge
from vision.sources.camera import CameraError, FrameRefused, Status
from web import pages
from web.api import api
from web.live.dashboard import Dashboard
from web.pages.shared.dice_filters import DICE_FILTERS
from web.pages.shared.forms import is_from_the_outbox
from web.pages.shared.navigation import url_after_refusal
from web.pages.shared.template_globals import TEMPLATE_GLOBALS
from web.serving import access
from web.serving.assets import add_assets
from web.serving.pools import pool_of
from web.storage.database import StorageError
from web.storage.logs import NoSuchGame

_STATUS: dict[type[Exception], int] = {
    Stale: 409,
    Malformed: 400,
    Refused: 422,
    ImageTooLarge: 413,
    ImageError: 400,
    FrameRefused: 422,
    CameraError: 400,
    NoSuchGame: 404,
    StorageError: 507,
}

# Python takes these from Windows' registry, where any program can change them. A browser runs no text/plain.
_FILE_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".woff2": "font/woff2"}


class _Request(Request):
    def _get_file_stream(self, *_: object, **__: object) -> io.BytesIO:
        """Keeps an upload in memory. Werkzeug would spool a large one to a file outside the data folder."""
        return io.BytesIO()


def _screens() -> list[Blueprint]:
    """Returns the blueprint of every screen in `web/pages/`."""
    names = [package.name for package in pkgutil.iter_modules(pages.__path__) if package.name != "shared"]
    return [import_module(f"web.pages.{name}.routes").blueprint for name in names]


def _limit_body() -> None:
    """Limits the request's body to what its view has declared with `in_pool`."""
    request.max_content_length = pool_of(current_app, request.endpoint)[1]


def _message_and_status(error: Exception) -> tuple[str, int]:
    if isinstance(error, RequestEntityTooLarge):
        most = request.max_content_length or 0
        limit = f"{most // 10**6} MB" if most > 10**6 else f"{most // 1000} kB"
        return f"That is too large. The limit here is {limit}.", 413
    if isinstance(error, HTTPException):
        return ("There is no such page." if error.code == 404 else str(error.description)), error.code or 500
    status = next(status for kind, status in _STATUS.items() if isinstance(error, kind))
    return "There is no such game." if status == 404 else str(error), status


def _is_from_a_form() -> bool:
    """Says whether a form sent the request. A correction's is sent by GET, to its preview."""
    return request.method == "POST" or (request.endpoint == "repairs.preview" and "back" in request.args)


def _refuse(error: Exception) -> ResponseReturnValue:
    """Answers an error: with JSON for a script, a redirect and a notice for a form, or else a page."""
    message, status = _message_and_status(error)
    if request.path.startswith("/api/") or request.endpoint == "filming.frame":
        return {"error": message}, status
    if is_from_the_outbox():
        return {"error": message, "already_counted": isinstance(error, AlreadyCounted)}, status
    if _is_from_a_form() and status not in (403, 404, 405):
        flash(message, "message" if isinstance(error, AlreadyCounted) else "error")
        return redirect(url_after_refusal(), 303)
    return render_template("shared/refused.html", message=message), status


def create_app(dashboard: Dashboard) -> Flask:
    for suffix, file_type in _FILE_TYPES.items():
        mimetypes.add_type(file_type, suffix)
    app = Flask(__name__)
    app.request_class = _Request
    app.config.update(
        SECRET_KEY=secrets.token_bytes(32),  # signs only one-time messages, so it need not last
        SESSION_COOKIE_NAME="zonkcam_notice",
        SESSION_COOKIE_SAMESITE="Lax",
    )
    app.extensions["zonkcam"] = dashboard
    app.before_request(_limit_body)
    app.before_request(access.guard)
    # Read before a page reads anything else, so that its count is never newer than what it shows.
    app.before_request(lambda: setattr(g, "change_count", dashboard.changes.now))
    app.after_request(access.protect)
    for kind in (*_STATUS, HTTPException):
        app.register_error_handler(kind, _refuse)
    for blueprint in (api, *_screens()):
        app.register_blueprint(blueprint)
    add_assets(app, Path(app.root_path, "static"))
    app.jinja_env.trim_blocks = app.jinja_env.lstrip_blocks = True
    app.jinja_env.filters.update(DICE_FILTERS, n="{:,.0f}".format, count_dice=count_dice)
    app.jinja_env.globals.update(TEMPLATE_GLOBALS, dashboard=dashboard, on_host=access.on_host, Status=Status)
    return app
