"""A game's rules in words, and the editor for house rules."""

from collections.abc import Mapping
from dataclasses import Field, asdict, fields
from typing import Any

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.utils import secure_filename

from scorer.errors import Malformed
from scorer.rules.combinations import Combination, combinations_of
from scorer.rules.house_rules import rules_to_toml, with_options
from scorer.rules.presets import PRESETS, ZONK
from scorer.rules.settings import Rules, field_name
from web.formats.rules_files import rules_from_file
from web.live.dashboard import dashboard
from web.pages.forms import uploaded

pages = Blueprint("rules", __name__)


@pages.get("/games/<id>/rules")
def show(id: str) -> str:
    game = dashboard().table_of(id).games[id]
    kinds: dict[str, list[Combination]] = {}
    for combination in combinations_of(game.position.rules):
        kinds.setdefault(combination.name, []).append(combination)
    return render_template("rules.html", id=id, game=game, kinds=kinds)


def _editor(values: Mapping[str, object], error: str = "") -> str:
    groups: dict[str, list[Field[Any]]] = {}
    for setting in fields(Rules):
        groups.setdefault(setting.metadata["group"], []).append(setting)
    saved = dashboard().table.rulebooks.saved()
    return render_template("house_rules.html", groups=groups, values=values, saved=saved, error=error)


@pages.get("/rules")
def edit() -> str:
    rules = dashboard().table.rulebooks.called(request.args.get("from", "zonk"))
    return _editor(asdict(rules) | ({"name": f"Our {rules.name}"} if rules in PRESETS.values() else {}))


def _save(rules: Rules) -> Response:
    if rules.name.lower() in PRESETS:
        raise Malformed(f"{field_name('name')} cannot be that of a built-in game. Choose another.")
    dashboard().table.rulebooks.save(rules)
    flash(f"The house rules {rules.name} are saved. Games already begun keep their own.")
    return redirect(url_for("home.show", rules=rules.name), 303)


@pages.post("/rules")
def save() -> Response | tuple[str, int]:
    unticked = {setting.name: "off" for setting in fields(Rules) if isinstance(setting.default, bool)}
    typed = unticked | request.form.to_dict()
    try:
        return _save(with_options(ZONK, typed))
    except Malformed as error:
        return _editor(asdict(ZONK) | typed, str(error)), 400


@pages.post("/rules/upload")
def upload() -> Response:
    return _save(rules_from_file(*uploaded("file")))


@pages.get("/rules/download")
def download() -> Response:
    rules = dashboard().table.rulebooks.called(request.args.get("name", "zonk"))
    disposition = f'attachment; filename="{secure_filename(rules.name) or "house-rules"}.toml"'
    return Response(
        rules_to_toml(rules), mimetype="application/toml", headers={"Content-Disposition": disposition}
    )


@pages.post("/rules/delete")
def delete() -> Response:
    dashboard().table.rulebooks.delete(request.form.get("name", ""))
    return redirect(url_for(".edit"), 303)
