"""Whole games as files: JSON, which can be imported again, or the score sheet as CSV.

The JSON has the game's log: its first rules, its first roster and its events. An import reads only those, and
checks each event against the rules. The state, the turns and the like are there for other programs.
"""

import msgspec

from scorer.errors import Malformed
from scorer.game.audit import audited, check_readings
from scorer.game.game import Game
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.game.records import Roster
from scorer.play.decisions import Outcome
from scorer.rules.house_rules import stored_rules
from web.formats.headings import Heading, check_heading
from web.formats.sheet_csv import sheet_csv
from web.formats.state import Json, adjustments_json, rule_changes_json, state_json, turns_json
from web.formats.text import text_of
from web.storage.checksums import DamagedGame
from web.storage.games import Games

MOST_EXPORT_BYTES = 150_000_000  # hundreds of hours of play. An import takes nine times its size in memory
_MOST_TURNS = 1_000_000  # more than real moves can put into so many bytes
_HEADING = Heading("zonkcam-game", 4)
_UNREAD = msgspec.Raw(b"null")  # the default of a field that is allowed, and never decoded


class _Export(Heading, kw_only=True, forbid_unknown_fields=True):
    state: msgspec.Raw = _UNREAD
    turns: msgspec.Raw = _UNREAD
    adjustments: msgspec.Raw = _UNREAD
    rule_changes: msgspec.Raw = _UNREAD
    damaged: msgspec.Raw = _UNREAD
    rules: dict[str, str | int | bool]
    roster: Roster
    events: tuple[Event, ...]


def _as_json(id: str, game: Game, roster: object, events: object) -> Json:
    """Returns an export's fields, but for its heading."""
    position = game.position
    derived = {
        "state": state_json(id, game),
        "turns": turns_json(position),
        "adjustments": adjustments_json(position),
        "rule_changes": rule_changes_json(position),
    }
    return derived | {"rules": position.first_rules, "roster": roster, "events": events}


def _exported(games: Games, id: str, form: str) -> bytes | Json:
    """Returns a sound game's CSV, or its export's fields. Events are copied as stored, without decoding."""
    game = games[id]
    if form == "csv":
        return sheet_csv(game.position)
    stored = games.logs.stored(id)
    events = [msgspec.Raw(event) for event in stored.events[: game.version]]
    return _as_json(id, game, msgspec.Raw(stored.roster), events)


def _what_is_left(games: Games, id: str, form: str, damage: DamagedGame) -> bytes | Json:
    """Returns the same for a damaged game, as it stood before the damage.

    The JSON also has the rest, as text that no import reads.
    """
    sound, rest = games.logs.recover(id)
    if form == "csv":
        if not sound:
            raise damage
        return sheet_csv(sound.played.game.position)
    game = _as_json(id, sound.played.game, sound.start.roster, sound.played.events) if sound else {}
    return game | {"damaged": {"cause": damage.cause, "rest": rest}}


def export_file(games: Games, id: str, form: str) -> tuple[bytes, str]:
    """Returns a game as "json" or "csv", and a name for the file, which says if the game is damaged."""
    try:
        export, name = _exported(games, id, form), f"zonkcam-{id}.{form}"
    except DamagedGame as damage:
        export, name = _what_is_left(games, id, form, damage), f"zonkcam-{id}-damaged.{form}"
    if isinstance(export, dict):
        export = msgspec.json.encode(msgspec.structs.asdict(_HEADING) | export)
    return export, name


def _turns_added(events: tuple[Event, ...]) -> int:
    edits = (event.edit for event in events if event.edit)
    return sum(max(0, len(edit.turns) - (edit.stop - edit.start)) for edit in edits)


def import_json(data: bytes) -> tuple[Position, Outcome]:
    """Returns how the game began, and what has been played since. Raises `Malformed`."""
    data = text_of(data).encode(errors="replace")  # as a string, one emoji would make it four times as large
    try:
        check_heading(data, _HEADING, "it is not an exported Zonkcam game")
        export = msgspec.json.decode(data, type=_Export)
        if _turns_added(export.events) > _MOST_TURNS:
            raise ValueError(f"it has more than {_MOST_TURNS:,} turns")
        rules = stored_rules(export.rules)
        check_readings(rules, export.events)
        game = audited(rules, export.roster, export.events)
    except (ValueError, RecursionError) as error:
        raise Malformed(f"The file cannot be imported: {str(error)[:200].rstrip('.')}.") from None
    return Position(rules, export.roster), Outcome(export.events, game)
