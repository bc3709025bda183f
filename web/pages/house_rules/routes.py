"""The editor is one form. As it is edited, `house_rules.js` posts it to `try_out`, which saves nothing.

The answer is the whole editor again, from which the script takes the settings to show, the problems and the
examples. Without JavaScript, the button "Score it" does the same.
"""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace

from flask import Blueprint, flash, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.utils import secure_filename

from scorer.errors import Malformed, Refused
from scorer.rules.effects import idle_settings, outweighed_settings
from scorer.rules.house_rules import rules_to_toml, warnings_about, with_options
from scorer.rules.presets import PRESETS, RESERVED_NAMES, ZONK
from scorer.rules.settings import NEED_SIX_DICE, SETTINGS, Rules, field_name
from scorer.rules.shapes import OF_A_KIND, TRIPLES
from scorer.variants.lookup import legal_holds, variant_of
from web import limits
from web.formats.rules_files import rules_from_file
from web.live.dashboard import dashboard
from web.pages.shared.files import attachment, uploaded
from web.serving.pools import in_pool

blueprint = Blueprint("house_rules", __name__, url_prefix="/rules")

# The editor's fields, under their headings. Each takes its label and its kind from its field of `Rules`.
_GROUPS = {
    "The game": ("name", "zonk_word", "dice", "target", "rounds", "ending", "exact_finish", "roll_off"),
    "Banking": ("opening", "minimum_bank", "throw_after_clear", "piggyback", "reroll"),
    "Penalties": ("zonk_penalty", "three_zonks", "piggyback_penalty", "floor_at_zero"),
    "Ones, fives and triples": ("one", "five", *TRIPLES.values(), "extend_triples"),
    "More of a kind": ("of_a_kind", *OF_A_KIND.values(), "four_ones", "five_ones"),
    "Other combinations": ("low_straight", "high_straight", "full_house", *NEED_SIX_DICE),
    "Hits": ("hits", "hit_every", "hit_unit", "king_title"),
}
_SWITCHES = [key for key, setting in SETTINGS.items() if isinstance(setting.default, bool)]
_NO_SETTING = ("replace", "throw")  # the editor's other fields


def _typed() -> dict[str, str]:
    """Returns the form's settings. A browser sends nothing for an empty tick box, so those are off."""
    return dict.fromkeys(_SWITCHES, "off") | {
        key: text for key, text in request.form.items() if key not in _NO_SETTING
    }


def _shown_for(typed: Mapping[str, object]) -> set[str]:
    """Returns the settings to show: those that apply, and any that stands in the way of others."""
    rules = ZONK
    # These two come first, because other values are valid only with them.
    for key in sorted(typed.keys() & SETTINGS, key=lambda key: key not in ("rounds", "dice")):
        with suppress(Malformed):
            rules = with_options(rules, {key: typed[key]})
    in_the_way = {key for key in NEED_SIX_DICE if str(typed.get(key, 0)).strip() != "0"}
    if not rules.hit_every:  # which switches hits off, whatever is chosen for them
        in_the_way.add("hit_every")
    return SETTINGS.keys() - idle_settings(rules) | in_the_way


def _editor(values: Mapping[str, object], replacing: str = "", problem: str = "") -> str:
    """Draws the editor with these values. The saved rules named in `replacing` are replaced unasked."""
    throw = request.form.get("throw", "").strip()
    tried, holds, wrong_throw = None, None, ""
    try:
        tried = with_options(ZONK, values)
        holds = legal_holds(tried, variant_of(tried).parse(throw, [tried.dice])) if throw else None
    except Refused as refusal:
        if tried:
            wrong_throw = str(refusal)
        else:
            problem = problem or str(refusal)
    return render_template(
        "house_rules/house_rules.html",
        groups=_GROUPS,
        settings=SETTINGS,
        values=asdict(ZONK) | dict(values),
        shown=_shown_for(values),
        replacing=replacing,
        problem=problem,
        tried=tried,
        warnings=warnings_about(tried, outweighed_settings(tried)) if tried else [],
        throw=throw,
        holds=holds,
        wrong_throw=wrong_throw,
        choices=dashboard().table.rulebooks.choices(),
        saved=dashboard().table.rulebooks.saved(),
    )


def _as_ours(rules: Rules) -> Rules:
    """Returns a copy of rules under a name of the table's own."""
    return replace(rules, name=f"Our {rules.name}")


@blueprint.get("")
def edit() -> str:
    """Opens the editor on saved rules, or on a copy of a preset."""
    rulebooks = dashboard().table.rulebooks
    rules = rulebooks.called(request.args.get("from", "zonk"))
    if rulebooks.saved().get(rules.name) == rules:
        return _editor(asdict(rules), replacing=rules.name)
    return _editor(asdict(_as_ours(rules)))


@blueprint.post("/try")
def try_out() -> str:
    return _editor(_typed(), request.form.get("replace", ""))


def _save(rules: Rules, warnings: list[str]) -> Response | str:
    """Saves rules and leads to the home page, or first asks whether to replace others of that name."""
    rulebooks = dashboard().table.rulebooks
    if rules.name.lower() in RESERVED_NAMES:
        raise Malformed(f"{field_name('name')} cannot be that of a built-in game. Choose another.")
    if rulebooks.saved().get(rules.name, rules) != rules and request.form.get("replace") != rules.name:
        fields = {key: str(value) for key, value in asdict(rules).items()}
        return render_template("house_rules/replace.html", name=rules.name, fields=fields, warnings=warnings)
    rulebooks.save(rules)
    flash(f"The house rules {rules.name} are saved. Games already begun keep their own.")
    if rules.name.lower() in PRESETS:
        flash(f"The name {rules.name} now means these rules. The built-in game is still on this page.")
    for warning in warnings:
        flash(warning, "error")
    return redirect(url_for("home.show", rules=rules.name), 303)


@blueprint.post("")
def save() -> Response | str | tuple[str, int]:
    try:
        rules = with_options(ZONK, _typed())
        # The editor sends every setting, those that it hides too, so being sent says nothing there.
        has_every_setting = request.form.keys() >= SETTINGS.keys() - _SWITCHES
        given = outweighed_settings(rules) if has_every_setting else request.form
        return _save(rules, warnings_about(rules, given))
    except Malformed as error:
        return _editor(_typed(), request.form.get("replace", ""), str(error)), 400


@blueprint.post("/upload")
@in_pool("files", limits.UPLOAD_BYTES)  # so that a photo, chosen by mistake, is told what a rules file is
def upload() -> Response | str:
    rules, warnings = rules_from_file(*uploaded("file"))
    return _save(_as_ours(rules) if rules.name.lower() in RESERVED_NAMES else rules, warnings)


@blueprint.get("/download")
def download() -> Response:
    rules = dashboard().table.rulebooks.called(request.args.get("name", "zonk"))
    name = secure_filename(rules.name) or "house-rules"
    return attachment(rules_to_toml(rules), f"{name}.toml", "application/toml")


@blueprint.post("/delete")
def delete() -> Response:
    dashboard().table.rulebooks.delete(request.form.get("name", ""))
    return redirect(url_for(".edit"), 303)
