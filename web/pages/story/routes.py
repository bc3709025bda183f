from flask import Blueprint, render_template

from scorer.game.adjusting import adjustment_lines
from scorer.reports.figures import game_figures
from scorer.reports.story import episodes, regrets
from web.live.dashboard import dashboard
from web.pages.shared.race import race_of
from web.serving.pools import in_pool

blueprint = Blueprint("story", __name__)


@blueprint.get("/games/<id>/story")
@in_pool("figures")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    position = game.position
    return render_template(
        "story/story.html",
        id=id,
        game=game,
        race=race_of(position),
        episodes=episodes(position),
        regrets=regrets(position),
        figures=game_figures(position),
        adjustments=[line.adjustment for line in adjustment_lines(position) if not line.void],
    )
