from dataclasses import asdict

from flask import Blueprint, render_template, request

from scorer.game.rule_changes import agreed_rules, amendments
from scorer.reports.agreed import differences
from scorer.reports.scoring_table import scoring_table
from scorer.rules.settings import CHANGEABLE, SETTINGS
from web.live.dashboard import dashboard

blueprint = Blueprint("rules", __name__)
for function in (amendments, differences, scoring_table):
    blueprint.add_app_template_global(function)


@blueprint.get("/games/<id>/rules")
def show(id: str) -> str:
    return render_template("rules/rules.html", id=id, game=dashboard().table_of(id).games[id])


@blueprint.get("/games/<id>/rules/change")
def change(id: str) -> str:
    """Shows the form that changes the rules. After a refusal, the query has what was typed."""
    game = dashboard().table_of(id).games[id]
    now = asdict(agreed_rules(game.position))
    has_hits = {now["hits"], game.position.first_rules.hits} != {"off"}  # a family's game never mentions them
    shown = [key for key in CHANGEABLE if has_hits or key not in ("hits", "hit_every")]
    values = {key: request.args.get(f"options.{key}", now[key]) for key in shown}
    return render_template("rules/change.html", id=id, game=game, settings=SETTINGS, values=values)
