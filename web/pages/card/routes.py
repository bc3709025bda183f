from flask import Blueprint, render_template

from web.live.dashboard import dashboard
from web.pages.card.view import game_card

blueprint = Blueprint("card", __name__)


@blueprint.get("/games/<id>/card")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    card = None if game.position.winner is None else game_card(id, game)
    return render_template("card/card.html", id=id, game=game, card=card)
