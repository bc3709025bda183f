from typing import NamedTuple

from flask import Blueprint, render_template

from scorer.game.position import Position
from scorer.play.action import digest
from web.live.dashboard import dashboard
from web.pages.shared.night import last_played_on, night_on, this_night
from web.pages.table.audio import audio_for
from web.pages.table.view import TableView

blueprint = Blueprint("tv", __name__)


class Rank(NamedTuple):
    player: int
    rank: int
    total: int
    gap: int  # to the first


def _board(position: Position) -> list[Rank]:
    """Returns those at the table from first to last. One who has left stays only while they lead."""
    shown = {*position.roster.present(len(position.turns)), position.standing.leader}
    order = [player for player in position.ranking if player in shown]
    totals = [position.standing.scores[player].total for player in order]
    return [
        Rank(player, rank, total, max(0, totals[0] - total))
        for player, rank, total in zip(order, position.ranks_of(order), totals, strict=True)
    ]


@blueprint.get("/tv")
def show() -> str:
    """Shows whichever game is at the table.

    It stays at one address from game to game, so that one tap allows its sounds all evening.
    """
    table = dashboard().table
    # The code's address changes with what is in it, or a screen would go on showing an old one.
    code = digest((table.preferences.now.key, table.games.at_table))
    if not (id := table.games.at_table):
        return render_template("tv/tv.html", night=night_on(table, this_night()), code=code)
    view = TableView(game := table.games[id])
    is_decided = game.position.is_over and not game.position.awaits_answer
    return render_template(
        "tv/tv.html",
        id=id,
        game=game,
        view=view,
        board=_board(game.position),
        audio=audio_for(table, id, view),
        reign=table.games.reign_left(id),
        night=night_on(table, this_night()) if is_decided else None,
        last_played=last_played_on(game),
        code=code,
    )
