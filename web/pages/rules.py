"""A game's rules in words."""

from flask import Blueprint, render_template

from scorer.reports.scoring_table import scoring_table
from web.live.dashboard import dashboard

pages = Blueprint("rules", __name__)
pages.add_app_template_global(scoring_table)


@pages.get("/games/<id>/rules")
def show(id: str) -> str:
    return render_template("rules.html", id=id, game=dashboard().table_of(id).games[id])
