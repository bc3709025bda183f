from flask import Blueprint, render_template

from scorer.game.roll_off import is_rolling_off
from web.live.dashboard import dashboard
from web.pages.shared.navigation import requested_page
from web.pages.sheet.view import ROUNDS_A_PAGE, days_of, grid_of

blueprint = Blueprint("sheet", __name__, url_prefix="/games/<id>")


@blueprint.get("/sheet")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    page = requested_page(game.position.round_number, ROUNDS_A_PAGE)
    grid = grid_of(game.position, range(page.items.start + 1, page.items.stop + 1))  # rounds count from 1
    return render_template(
        "sheet/sheet.html",
        id=id,
        game=game,
        grid=grid,
        days=days_of(game, grid),
        on_turn=None if is_rolling_off(game.position) else game.position.current,
        page=page,
    )
