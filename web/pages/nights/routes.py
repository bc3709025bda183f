from datetime import date

from flask import Blueprint, abort, render_template

from web.live.dashboard import dashboard
from web.pages.card.view import night_card
from web.pages.shared.navigation import requested_page
from web.pages.shared.night import Night, night_on, nights_of, this_night
from web.pages.shared.standings import won_games
from web.serving.pools import in_pool

blueprint = Blueprint("nights", __name__)
_NIGHTS_A_PAGE = 20


def _page(night: Night) -> str:
    table = dashboard().table
    return render_template("nights/night.html", night=night, card=night.champion and night_card(table, night))


@blueprint.get("/tonight")
@in_pool("figures")
def tonight() -> str:
    return _page(night_on(dashboard().table, this_night()))


@blueprint.get("/nights/<day>")
@in_pool("figures")
def show(day: str) -> str:
    try:
        evening = date.fromisoformat(day)
    except ValueError:
        abort(400, f"{day[:30]!r} is not a date. Write it as 2025-06-14.")
    return _page(night_on(dashboard().table, evening))


@blueprint.get("/nights")
def listed() -> str:
    nights = nights_of(won_games(dashboard().table))[::-1]
    page = requested_page(len(nights), _NIGHTS_A_PAGE)
    return render_template("nights/nights.html", nights=page.newest_first(nights), page=page)
