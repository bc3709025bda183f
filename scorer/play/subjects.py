"""What each action refers to, and whether that is still as its sender saw it.

A page sends each action with `about`, a digest of its subject: the throw that Bank would bank, the turn that
a correction would change. The action is stale only if that subject has changed, whatever else has.
"""

from collections.abc import Mapping
from hashlib import blake2s
from typing import Any

from msgspec.structs import asdict

from scorer.dice import as_pips
from scorer.errors import AlreadyCounted, Stale
from scorer.game.deeds import last_done, last_undone
from scorer.game.game import Game
from scorer.game.position import Position
from scorer.game.records import Turn
from scorer.play import actions as a
from scorer.referee.queue import question_id

# These name no particular dice, so they keep their sense straight after their sender's own last move.
_MAY_FOLLOW = (a.Roll, a.RollOff, a.Bank, a.TakeBack, a.PutBack)


def _thrown(turn: Turn) -> object:
    return [(throw.id, throw.dice) for throw in turn.throws]


def _turn(position: Position, number: int) -> object:
    if not 0 <= number < len(position.turns):
        return None
    turn = position.turns[number]
    return turn.id, turn.player, _thrown(turn), turn.end, turn.typed_points


def _throw(position: Position, number: int, roll: int) -> object:
    throws = position.turns[number].throws if 0 <= number < len(position.turns) else ()
    return (throws[roll].id, throws[roll].dice) if 0 <= roll < len(throws) else None


def _gap_before(position: Position, number: int) -> object:
    return [turn.id for turn in position.turns[max(0, number - 1) : number]]


def _whose_turn(position: Position) -> object:
    return _gap_before(position, position.turn_number), position.current


def _turn_in_play(position: Position) -> object:
    """Holds are left out, so that Bank can be tapped before the screen has shown one."""
    return _whose_turn(position), _thrown(position.turn) if position.throws else None


def _next_throw(position: Position) -> object:
    """It is the one after the last, whoever holds or banks in between."""
    typed_ahead = [(seen.at, seen.dice) for seen in position.waiting if seen.typed]
    for turn in reversed(position.turns):
        if turn.throws or turn.end:
            throws = [(throw.id, bool(throw.typed_at)) for throw in turn.throws]
            return turn.id, throws, turn.typed_points is None, typed_ahead
    return position.roster.roll_off, typed_ahead


def _subject(game: Game, kind: str, fields: Mapping[str, Any]) -> object:
    position, roster = game.position, game.position.roster
    number, player = fields.get("turn", 0), fields.get("player", 0)
    match kind:
        case "roll" | "roll_off" | "skip_roll_off":
            return _next_throw(position)
        case "hold" | "hold_die" | "bank" | "score_turn" | "skip":
            return _turn_in_play(position)
        case "take_hit" if fields.get("bank"):
            return _turn_in_play(position)
        case "take_hit" | "pass_hit" | "give_hit" | "undo_hit":
            return [taps.version for taps in game.hits.taps[player : player + 1]]
        case "take_back" | "put_back":
            deed = last_done(game) if kind == "take_back" else last_undone(game)
            return deed and deed.version
        case "answer":
            return position.waiting and question_id(position)
        case "correct_roll" if not fields.get("end_turn") and fields.get("points") is None:
            return _throw(position, number, fields["roll"])
        case "correct_roll" | "correct_turn" | "insert_roll" | "discard_roll":
            return _turn(position, number)
        case "give_turn" | "split_turn" | "delete_turn":
            return _turn(position, number)
        case "merge_turns":
            return _turn(position, number), _turn(position, number + 1)
        case "insert_turn":
            return _gap_before(position, number), _turn(position, number)
        case "set_current":
            return _whose_turn(position)
        case "leave":
            return roster.present(len(position.turns)), player == position.current and position.bankable
        case "join":
            return roster.present(len(position.turns))
        case "rename":
            return [each.name for each in roster.players[player : player + 1]]
        case "reorder":
            return roster.seats
        case "rename_hits":
            return roster.hit_unit, roster.king_title
        case "end_game":
            return position.standing.over, [score.total for score in position.standing.scores]
    return game.moved


def about(game: Game, kind: str, fields: Mapping[str, Any]) -> str:
    """For an action of this type, of whose fields `turn`, `roll`, `player` and the switches matter."""
    return blake2s(repr(_subject(game, kind, fields)).encode(), digest_size=6).hexdigest()


def about_action(game: Game, action: a.Action) -> str:
    return about(game, a.kind_of(action), asdict(action))


def _repeats_last_throw(position: Position, action: a.Action) -> bool:
    if not (isinstance(action, a.Roll) and position.last_throw):
        return False
    latest = position.waiting[-1] if position.waiting else position.throw_at(*position.last_throw)
    return as_pips(latest.dice) == as_pips(action.dice)


def overtaken(game: Game) -> Stale:
    news = f" {game.last.note}" if game.last else ""
    return Stale(f"The game had moved on, so that changed nothing.{news}")


def _check_subject(game: Game, action: a.Action) -> None:
    if action.follows and action.follows not in game.taps:
        raise Stale("What you did just before it was not counted, so neither was this.")
    if action.follows and action.follows == game.moved_by and isinstance(action, _MAY_FOLLOW):
        return
    if action.about == about_action(game, action):
        return
    if _repeats_last_throw(game.position, action):
        raise AlreadyCounted("That throw has been counted already.")
    raise overtaken(game)


def _check_version(game: Game, action: a.Action) -> None:
    """Hit taps race only with taps for the same player, and moves with moves."""
    since = game.moved
    if isinstance(action, a.HitTap) and not action.banks:
        game.position.check_player(action.player)
        since = game.hits.taps[action.player].version
    if action.version is not None and not since <= action.version <= game.version:
        raise Stale("Someone else got there first. This is how the game stands now.")


def check_fresh(game: Game, action: a.Action) -> None:
    """Raises `Stale` if the action was meant for something that has changed."""
    if isinstance(action, a.Answer) and action.question is not None:
        if not game.position.waiting or action.question != question_id(game.position):
            raise Stale("That question has been answered. This is how the game stands now.")
    elif action.about is not None:
        _check_subject(game, action)
    else:
        _check_version(game, action)
