from collections.abc import Mapping, Sequence
from itertools import zip_longest

from flask import Blueprint, flash, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue
from werkzeug import Response

from scorer.errors import Illegal, Malformed
from scorer.game.game import new_game, rematch
from scorer.rules.house_rules import with_options
from scorer.rules.presets import TAGLINES
from scorer.rules.settings import Rules
from scorer.text import names_in, parse_number
from web.formats.backups import backup_name, backup_of
from web.formats.exports import MOST_EXPORT_BYTES, import_json
from web.live.dashboard import dashboard
from web.live.demo import DEMO
from web.pages.shared.files import attachment, uploaded
from web.pages.shared.idempotency import idempotent
from web.pages.shared.navigation import requested_page
from web.pages.shared.night import night_on, this_night
from web.pages.shared.standings import regular_names
from web.pages.shared.wording import date_and_time
from web.serving.access import require_host
from web.serving.pools import in_pool
from web.storage.summaries import Listed, Summary

blueprint = Blueprint("home", __name__)
_PAST_GAMES_A_PAGE = 8
_MOST_REGULARS = 20  # twice a full table. More would push the seats off a phone's screen
_VARIATIONS = "dice", "target", "hits", "piggyback"  # the settings that the new game's form has


def _to_game(id: str) -> Response:
    return redirect(url_for("table.show", id=id), 303)


def _dated(games: list[Listed]) -> list[tuple[str, str, Summary]]:
    return [(id, date_and_time(played), summary) for id, played, summary in games]


def _last_played_first(choices: dict[str, Rules], saved: list[Listed]) -> dict[str, Rules]:
    """Returns the choices of rules, with those of the latest game first.

    Where house rules have a preset's name, the house rules are meant. They come later in `choices`.
    """
    last = [game.summary.rules for game in saved[:1]]
    named_so = [key for key, rules in choices.items() if rules.name in last]
    return {key: choices[key] for key in named_so[-1:]} | choices


def _starting_scores(seats: list[str], typed: list[str]) -> list[int]:
    """Returns a total for each player, from the fields beside the seats. One that is left empty is 0."""
    scores: list[int] = []
    for number, (seat, text) in enumerate(zip_longest(seats, typed, fillvalue=""), 1):
        names = names_in(seat)
        if text.strip() and len(names) != 1:
            raise Malformed(f"There is a score for player {number}, so that seat needs exactly one name.")
        scores += [parse_number(text, f"{names[0][:40]}'s score")] if text.strip() else [0] * len(names)
    return scores


def _home(typed: Mapping[str, str], names: list[str], error: str = "", scores: Sequence[str] = ()) -> str:
    """Draws the page. After a refused start, the form has what was typed, and the error."""
    table, demo = dashboard().table, dashboard().demo
    saved = table.games.logs.summaries()
    games = _dated((demo.games.logs.summaries() if demo else []) + saved)
    damaged = _dated(table.games.logs.damaged())
    past = [game for game in reversed(games) if game[2].is_over]
    page = requested_page(len(past), _PAST_GAMES_A_PAGE)
    return render_template(
        "home/home.html",
        table=table,
        first_time=not (saved or damaged),
        damaged=damaged,
        damaged_rules=table.rulebooks.damaged(),
        unfinished=[game for game in games if not game[2].is_over],
        past=page.newest_first(past),
        page=page,
        tonight=night_on(table, this_night()),
        regulars=regular_names(table.regulars, [summary for _, _, summary in saved], _MOST_REGULARS),
        choices=_last_played_first(table.rulebooks.choices(), saved),
        taglines=TAGLINES,
        house_rules=table.rulebooks.saved(),
        typed=typed,
        names=names or [name for _, _, summary in saved[:1] for name, _ in summary.scores],
        scores=scores,
        error=error,
    )


@blueprint.get("/")
def show() -> str:
    return _home({"rules": request.args.get("rules", "")}, [])


@blueprint.post("/games")
@idempotent
def start() -> ResponseReturnValue:
    seats, typed_scores = request.form.getlist("player"), request.form.getlist("score")
    names = [name for typed in seats for name in names_in(typed)]
    try:
        options = {key: value for key in _VARIATIONS if (value := request.form.get(key, "").strip())}
        rules = with_options(dashboard().table.rulebooks.called(request.form.get("rules", "zonk")), options)
        scores = _starting_scores(seats, typed_scores)
        game = new_game(rules, names, roll_off=rules.roll_off and not any(scores), scores=scores)
    except Malformed as error:
        has_scores = any(map(str.strip, typed_scores))  # each must stay beside its seat
        return _home(request.form, seats if has_scores else names, str(error), typed_scores), 400
    return _to_game(dashboard().table.games.start(game))


@blueprint.post("/games/<id>/rematch")
@idempotent
def play_again(id: str) -> ResponseReturnValue:
    """Starts a rematch, unless the same one is at the table already and nobody has moved in it."""
    games, starter = dashboard().table.games, request.form.get("starter")
    own = dashboard().table_of(id).games  # the demo has a table of its own
    game = rematch(own[id], parse_number(starter, "The starter") if starter else None, own.begun_since(id))
    if games.at_table and games[games.at_table] == game:
        return _to_game(games.at_table)
    return _to_game(games.start(game))


@blueprint.post("/games/<id>/resume")
def resume(id: str) -> Response:
    dashboard().table_of(id).games.bring_to_table(id)
    return _to_game(id)


@blueprint.post("/games/<id>/delete")
@idempotent
def delete(id: str) -> ResponseReturnValue:
    games = dashboard().table_of(id).games
    games.logs.check_exists(id)  # a damaged game can be deleted too
    dashboard().table_of(id).recorder.delete(id)
    games.delete(id)
    flash("The game and its pictures are deleted.")
    return redirect(url_for(".show"), 303)


@blueprint.post("/games/<id>/keep")
@in_pool("files")
@idempotent
def keep_remains(id: str) -> ResponseReturnValue:
    """Makes a new game of a damaged one's turns, up to the damage."""
    table = dashboard().table
    if all(game.id != id for game in table.games.logs.damaged()):
        table.games.logs.check_exists(id)
        raise Illegal("That game is not damaged.")
    rescued = table.keep_remains(id)
    flash(
        "This is the game as it stood before the damage. Check its names, rules and scores. "
        "The damaged record stays on the home page until you delete it."
    )
    return redirect(url_for("sheet.show", id=rescued), 303)


@blueprint.get("/backup.zip")
@in_pool("downloads")
def backup() -> Response:
    require_host()  # it has the films, the key and a stream's password
    table = dashboard().table
    return attachment(backup_of(table.database.image(), table.films), backup_name(), "application/zip")


@blueprint.post("/import")
@in_pool("files", MOST_EXPORT_BYTES)
@idempotent
def import_game() -> ResponseReturnValue:
    return _to_game(dashboard().table.games.file(*import_json(uploaded("file")[0])))


@blueprint.post("/demo")
def demo() -> Response:
    dashboard().start_demo()
    return _to_game(DEMO)
