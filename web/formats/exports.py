"""Whole games as JSON, which can be imported again, and as CSV."""

import csv
import io
from typing import Any

import msgspec

from scorer.errors import Malformed
from scorer.game.audit import audited, check_readings
from scorer.game.game import Game
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.game.records import Roster
from scorer.play.decisions import Outcome
from scorer.rules.house_rules import stored_rules
from web import limits
from web.formats.headings import Heading, check_heading
from web.formats.state import state_json, turns_json
from web.formats.text import text_of
from web.storage.games import Games
from web.storage.newer import noticing_newer

_HEADING = Heading("zonkcam-game", 3)
_UNREAD = msgspec.Raw(b"null")
_TOO_LONG = f"it is longer than a game of {limits.IMPORT_TURNS:,} turns"


class _Export(Heading, kw_only=True, forbid_unknown_fields=True):
    state: msgspec.Raw = _UNREAD
    turns: msgspec.Raw = _UNREAD
    rules: dict[str, Any]
    roster: Roster
    events: tuple[Event, ...]


def export_json(games: Games, id: str) -> bytes:
    """`state` and `turns` are there for other programs. An import works both out again."""
    game, stored = games[id], games.logs.stored(id)
    heading = msgspec.structs.asdict(_HEADING)
    derived = {"state": state_json(id, game), "turns": turns_json(game.position)}
    events = [msgspec.Raw(event) for event in stored.events[: game.version]]
    log = {"rules": game.position.rules, "roster": msgspec.Raw(stored.roster), "events": events}
    return msgspec.json.encode(heading | derived | log)


def _check_size(export: _Export) -> None:
    """Before it is played through, which takes time and memory for every turn."""
    edits = [event.edit for event in export.events if event.edit]
    turns = sum(max(0, len(edit.turns) - (edit.stop - edit.start)) for edit in edits)
    if turns > limits.IMPORT_TURNS or len(msgspec.json.encode(export.events)) > limits.IMPORT_LOG_BYTES:
        raise ValueError(_TOO_LONG)
    for roster in (export.roster, *(edit.roster for edit in edits if edit.roster)):
        absences = sum(len(player.away) for player in roster.players)
        if len(roster.earlier) + absences > limits.IMPORT_SEAT_CHANGES:
            raise ValueError(f"it has more than {limits.IMPORT_SEAT_CHANGES} changes of seats")


def import_json(data: bytes) -> tuple[Position, Outcome]:
    """How the game began, and what has been played since."""
    text = text_of(data)
    try:
        check_heading(text, _HEADING, "it is not an exported Zonkcam game")
        if sum(map(text.count, ",[{")) > limits.IMPORT_VALUES:  # a few bytes can make a large object
            raise ValueError(_TOO_LONG)
        with noticing_newer():
            export = msgspec.json.decode(text, type=_Export)
        _check_size(export)
        rules = stored_rules(export.rules)
        check_readings(rules, export.events)
        game = audited(rules, export.roster, export.events)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"The file cannot be imported: {str(error)[:200].rstrip('.')}.") from None
    return Position(rules, export.roster), Outcome(export.events, game)


def _inert(text: str) -> str:
    return f"'{text}" if text.startswith(("=", "+", "-", "@", "\t", "\r")) else text


def export_csv(game: Game) -> bytes:
    """The score sheet: its turns are counted from 1, and a zonk has the game's own word."""
    position, table = game.position, io.StringIO()
    rows = csv.writer(table)
    rows.writerow(["turn", "player", "throws", "holds", "result", "points", "penalty", "total", "note"])
    for number, (turn, line) in enumerate(zip(position.turns, position.lines, strict=True), 1):
        # Spaces, because spreadsheets read 1-1-5 as a date.
        throws = " | ".join(" ".join(map(position.variant.face, throw.dice)) for throw in turn.throws)
        holds = " | ".join(
            " ".join(map(position.variant.face, throw.hold)) for throw in turn.throws if throw.hold
        )
        note = line.void or ("total typed by hand" if turn.typed_points is not None else "")
        name, total = _inert(position.name(turn.player)), line.standing.scores[turn.player].total
        result = {"": "in play", "zonk": position.rules.words.zonk}.get(turn.end, turn.end)
        rows.writerow([number, name, throws, holds, result, line.points, line.penalty, total, note])
    return table.getvalue().encode("utf-8-sig")  # without the mark, Excel garbles names
