from flask import Blueprint, abort, flash, redirect, render_template, request, url_for
from werkzeug import Response

from scorer.text import parse_number
from web.live.dashboard import dashboard
from web.pages.career.view import career_of
from web.pages.shared.standings import written_names
from web.serving.pools import in_pool
from web.storage.regulars import COLOURS

blueprint = Blueprint("career", __name__, url_prefix="/player")


def _known(name: str) -> tuple[str, dict[str, str]]:
    """Returns the key of whoever has this name, and how everybody is written. An unknown name is refused."""
    table = dashboard().table
    written = written_names(game.summary for game in table.games.logs.summaries())
    if (key := table.regulars.key_of(name)) not in written:
        abort(400, f"Nobody called {name[:40]!r} has played here.")
    return key, written


def _to_page_of(name: str) -> Response:
    return redirect(url_for(".show", name=name), 303)


@blueprint.get("")
@in_pool("figures")
def show() -> str:
    table = dashboard().table
    key, written = _known(request.args.get("name", ""))
    career = career_of(table, written[key])
    met = {written[key], *(rivalry.name for rivalry in career.rivalries)}
    # Only a name that never sat at a table with this one can be another spelling of it.
    never_met = [
        name for own, name in written.items() if table.regulars.key_of(name) == own and name not in met
    ]
    return render_template(
        "career/career.html",
        name=written[key],
        career=career,
        colour_names=COLOURS,
        spellings=[written.get(each, each) for each in table.regulars.spellings_of(key)],
        never_met=sorted(never_met, key=str.casefold),
    )


@blueprint.post("/colour")
def recolour() -> Response:
    key, written = _known(request.form.get("name", ""))
    dashboard().table.regulars.recolour(key, parse_number(request.form.get("colour", ""), "The colour"))
    return _to_page_of(written[key])


@blueprint.post("/merge")
def merge() -> Response:
    """Counts another spelling's games for this player."""
    name, spelling = request.form.get("name", ""), request.form.get("spelling", "")
    dashboard().table.regulars.merge(spelling, name)
    flash(f"The games of {spelling} now count for {name}.")
    return _to_page_of(name)


@blueprint.post("/separate")
def separate() -> Response:
    """Takes a merge back."""
    spelling = request.form.get("spelling", "")
    dashboard().table.regulars.separate(spelling)
    flash(f"{spelling} is a player of their own again.")
    return _to_page_of(spelling)
