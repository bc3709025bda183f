"""The score sheet."""

from flask import Blueprint, render_template

from scorer.game.roll_off import is_rolling_off
from web.live.dashboard import dashboard
from web.pages.shared.forms import page_of
from web.pages.sheet.view import ROUNDS_A_PAGE, days_of, grid_of

blueprint = Blueprint("sheet", __name__, url_prefix="/games/<id>")


@blueprint.get("/sheet")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    rows, page, count = page_of(game.position.round_number, ROUNDS_A_PAGE)
    grid = grid_of(game.position, range(rows.start + 1, rows.stop + 1))
    return render_template(
        "sheet/sheet.html",
        id=id,
        game=game,
        grid=grid,
        days=days_of(game, grid),
        on_turn=None if is_rolling_off(game.position) else game.position.current,
        page=page,
        pages=count,
    )
