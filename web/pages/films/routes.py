from flask import Blueprint, abort, flash, redirect, render_template, url_for
from werkzeug import Response

from scorer.errors import Illegal
from vision.sources.film import copy_of
from web.live.dashboard import dashboard
from web.live.table import Table
from web.pages.shared.files import attachment
from web.pages.shared.navigation import redirect_back
from web.pages.shared.wording import date_and_time
from web.serving.access import require_host
from web.serving.pools import in_pool
from web.storage.films import MOST_FILM_BYTES, Film

blueprint = Blueprint("films", __name__)


@blueprint.app_template_filter()
def file_size(size: int) -> str:
    return f"{round(size / 10**9, 1):g} GB" if size >= 10**9 else f"{max(1, round(size / 10**6))} MB"


@blueprint.app_template_filter()
def running_time(seconds: float) -> str:
    return f"{seconds / 60:.0f} min" if seconds >= 60 else f"{seconds:.0f} s"


def listed_films(table: Table) -> list[tuple[Film, str]]:
    """Returns each game's film with the game's rules and date, the latest first."""
    filmed = table.films.games()
    return [
        (film, f"{summary.rules}, {date_and_time(played)}")
        for id, played, summary in (table.games.logs.summaries() if filmed else [])
        if id in filmed and (film := table.films.of(id))
    ]


def _why_not(table: Table, id: str) -> str:
    """Returns why this game cannot be recorded now, or ""."""
    if reason := table.recorder.why_not(id):
        return reason
    if (camera := table.watcher.camera).stills or not camera.present:
        return "There is no video to record: choose a camera first."
    return ""


@blueprint.get("/games/<id>/film")
def show(id: str) -> str:
    table = dashboard().table_of(id)
    return render_template(
        "films/film.html",
        id=id,
        game=table.games[id],
        table=table,
        film=table.films.of(id),
        why_not=_why_not(table, id),
        most=MOST_FILM_BYTES,
    )


@blueprint.post("/games/<id>/film")
def record(id: str) -> Response:
    require_host()
    table = dashboard().table_of(id)
    table.games.check_opens(id)
    if reason := _why_not(table, id):
        raise Illegal(reason)
    table.recorder.start(id)
    return redirect(url_for("table.show", id=id), 303)


@blueprint.post("/recording/stop")
def stop() -> Response:
    """Stops recording. Any screen may, since anybody may be in the picture."""
    dashboard().table.recorder.stop()
    return redirect_back()


@blueprint.get("/recording")
def sign() -> str:
    """Returns the header's recording sign alone, for pages that do not follow the game."""
    return render_template("films/sign.html")


@blueprint.get("/games/<id>/film.mkv")
@in_pool("downloads")
def download(id: str) -> Response:
    require_host()
    if not (film := dashboard().table_of(id).films.of(id)):
        abort(404)
    return attachment(copy_of(film.path), f"zonkcam-{film.game}.mkv", "video/x-matroska")


@blueprint.post("/games/<id>/film/delete")
def delete(id: str) -> Response:
    require_host()
    dashboard().table_of(id).recorder.delete(id)
    flash("The film is deleted.")
    return redirect_back()
