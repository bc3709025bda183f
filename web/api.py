"""The HTTP API, as docs/interface.md describes it.

A view raises its refusal, and `web.app` gives that its status. Any waiting has been done by the long-poll
middleware before a view runs.
"""

from dataclasses import asdict

import msgspec
from flask import Blueprint, Response, request

from scorer.errors import Malformed
from scorer.game.game import new_game
from scorer.game.rule_changes import agreed_rules
from scorer.play.actions import parse_action
from scorer.referee.asking import ask, in_order
from scorer.rules.house_rules import with_options
from scorer.text import parse_number, why_invalid
from vision.images import load_upload
from web import limits
from web.formats.exports import MOST_EXPORT_BYTES, export_file, import_json
from web.formats.state import (
    Json,
    adjustments_json,
    event_json,
    question_json,
    reading_json,
    rule_changes_json,
    state_json,
    turns_json,
)
from web.live.dashboard import dashboard
from web.live.photos import take_photo
from web.live.teaching import act_and_learn
from web.serving.pools import in_pool
from web.storage.summaries import Listed

api = Blueprint("api", __name__, url_prefix="/api")
_MOST_QUESTIONS = 100  # in one answer


class _NewGame(msgspec.Struct, forbid_unknown_fields=True):
    players: list[str]
    rules: str | int = "zonk"
    options: dict[str, object] | None = None


def _too_deep(value: object, levels: int) -> bool:
    """Says whether lists and objects are nested more than so many levels deep in a JSON value."""
    inner = list(value.values()) if isinstance(value, dict) else value
    if not isinstance(inner, list):
        return False
    return levels == 0 or any(_too_deep(item, levels - 1) for item in inner)


def _body() -> Json:
    """Returns the request's JSON object, whatever its `Content-Type` says. Raises `Malformed`."""
    too_deep = Malformed(f"The JSON is nested more than {limits.JSON_DEPTH} deep.")
    try:
        body = msgspec.json.decode(request.get_data(), type=Json)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise Malformed(f"The request must be a JSON object: {error}.") from None
    if _too_deep(body, limits.JSON_DEPTH):
        raise too_deep
    return body


def _state(id: str) -> Json:
    return state_json(id, dashboard().table_of(id).games[id])


def _listed(game: Listed) -> Json:
    summary = game.summary
    return {
        "id": game.id,
        "rules": summary.rules,
        "players": summary.names,
        "winner": summary.winner,
        "over": summary.is_over,
    }


@api.get("/games")
def games() -> Json:
    listed = []
    for table in dashboard().tables:
        listed += [_listed(game) for game in table.games.logs.summaries()]
        listed += [_listed(game) | {"damaged": True} for game in table.games.logs.damaged()]
    return {"games": listed}


@api.get("/table")
def table_feed() -> Json:
    """Gives the events after a cursor, and the game at the table as it stands after the latest event."""
    table, cursor = dashboard().table, request.args.get("after")
    with table.games.locked_table() as at_table:
        entries = [] if cursor is None else table.feed.after(cursor)
        cursor = entries[-1].cursor if entries else table.feed.latest_cursor
    events = [event_json(entry) for entry in entries]
    return {"cursor": cursor, "events": events, "state": at_table and state_json(*at_table)}


@api.post("/games")
def create() -> tuple[Json, int]:
    try:
        wanted = msgspec.convert(_body(), _NewGame)
    except msgspec.ValidationError as error:
        raise Malformed(f"That is not a new game: {why_invalid(error, _NewGame.__struct_fields__)}") from None
    rules = with_options(dashboard().table.rulebooks.called(str(wanted.rules)), wanted.options or {})
    return _state(dashboard().table.games.start(new_game(rules, wanted.players))), 201


@api.post("/import")
@in_pool("files", MOST_EXPORT_BYTES)
def import_game() -> tuple[Json, int]:
    return _state(dashboard().table.games.file(*import_json(request.get_data()))), 201


@api.get("/games/<id>")
def state(id: str) -> Json:
    """Gives a game's state. `after` is only checked here, since the middleware has done the waiting."""
    if "after" in request.args:
        parse_number(request.args["after"], "after")
    return _state(id)


@api.get("/games/<id>/turns")
def turns(id: str) -> Json:
    position = dashboard().table_of(id).games[id].position
    start = parse_number(request.args.get("from", "0"), "from")
    if start < 0:
        raise Malformed("from cannot be negative.")
    return {"turns": turns_json(position, start, limits.TURNS_A_PAGE)}


@api.get("/games/<id>/adjustments")
def adjustments(id: str) -> Json:
    return {"adjustments": adjustments_json(dashboard().table_of(id).games[id].position)}


@api.get("/games/<id>/rules")
def rules_of(id: str) -> Json:
    position = dashboard().table_of(id).games[id].position
    return {"rules": asdict(agreed_rules(position)), "changes": rule_changes_json(position)}


@api.get("/games/<id>/questions")
def questions(id: str) -> Json:
    position = dashboard().table_of(id).games[id].position
    ids = in_order(position)[:_MOST_QUESTIONS]
    return {"questions": [question_json(ask(position, each)) for each in ids]}


@api.post("/games/<id>/actions")
def act(id: str) -> Json:
    table = dashboard().table_of(id)
    table.games.check_opens(id)  # an unknown game is a 404, whatever the body
    return state_json(id, act_and_learn(table, id, parse_action(_body())))


@api.post("/games/<id>/photo")
@in_pool("files", limits.UPLOAD_BYTES)
def photo(id: str) -> Json:
    table = dashboard().table_of(id)
    table.games.check_opens(id)
    reading, scored = take_photo(table, id, load_upload(request.get_data()), ask=False)
    return {"reading": reading_json(reading), "scored": scored, "state": _state(id)}


@api.get("/games/<id>/export")
@in_pool("files")
def export(id: str) -> Response:
    games, form = dashboard().table_of(id).games, request.args.get("format", "json")
    games.logs.check_exists(id)
    if form not in ("csv", "json"):
        raise Malformed("The format must be csv or json.")
    body, name = export_file(games, id, form)
    kind = "text/csv" if form == "csv" else "application/json"
    return Response(body, mimetype=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})
