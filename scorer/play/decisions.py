"""Decides what an action or a sighting does to a game, as events for its log."""

from collections.abc import Mapping, Sequence
from typing import cast

from scorer.errors import Illegal, Stale
from scorer.game import moves, roll_off, seating
from scorer.game.log import Event, Game, Step, advance, begin, edit_between
from scorer.game.position import Position
from scorer.game.records import Sighting
from scorer.play import actions as a
from scorer.referee import referee
from scorer.repairs import throws, turns
from scorer.reports.narration import describe_play
from scorer.rules.settings import Rules
from scorer.text import checked_dice, spell

Move = a.Roll | a.HoldDice | a.Bank | a.Skip | a.Answer | a.RollOff


def new_game(rules: Rules, players: Sequence[str], *, roll_off: bool = False) -> Game:
    return begin(rules, seating.first_roster(rules, players, roll_off))


def play(game: Game, action: Mapping[str, object], *, now: float = 0.0) -> Game:
    """The game after an action, which is given as in the HTTP API. Raises `Refused`."""
    return advance(game, decide(game, a.parse_action(action), now))


def _moved(position: Position, move: Move, now: float) -> Position:
    match move:
        case a.Roll():
            return referee.typed_throw(position, checked_dice(move.dice), now)
        case a.HoldDice():
            return moves.hold(position, checked_dice(move.dice))
        case a.Bank():
            return moves.bank(position)
        case a.Skip():
            return moves.skip(position)
        case a.Answer():
            return referee.answer(
                position, move.choice, None if move.dice is None else checked_dice(move.dice)
            )
        case a.RollOff():
            return roll_off.throw_off(position, checked_dice([move.die])[0])


def _changed(p: Position, action: a.Action) -> tuple[Position, str]:
    """A correction or a change at the table, and its line in the history."""

    def whose(number: int) -> str:
        return f"Turn {number + 1} ({p.name(p.turn_at(number).player)})"

    match action:
        case a.CorrectRoll(turn=turn, roll=roll):
            dice = checked_dice(action.dice)
            after = throws.correct_throw(p, turn, roll, dice, action.end_turn, action.points)
            return after, f"{whose(turn)}: {spell(p.throw_at(turn, roll).dice)} corrected to {spell(dice)}."
        case a.CorrectTurn(turn=turn, points=points):
            after = throws.correct_turn(p, turn, points)
            return after, f"{whose(turn)}: {p.lines[turn].points:,} corrected to {points:,}."
        case a.InsertRoll(turn=turn, roll=roll):
            dice = checked_dice(action.dice)
            return throws.insert_throw(p, turn, roll, dice), f"{whose(turn)}: {spell(dice)} inserted."
        case a.DiscardRoll(turn=turn, roll=roll):
            after = throws.discard_throw(p, turn, roll)
            return after, f"{whose(turn)}: {spell(p.throw_at(turn, roll).dice)} discarded."
        case a.SetCurrent(player=player):
            return turns.set_current(p, player), f"It is {p.name(player)}'s turn."
        case a.GiveTurn(turn=turn, player=player, shift=shift):
            return turns.give_turn(p, turn, player, shift), f"{whose(turn)} given to {p.name(player)}."
        case a.SplitTurn(turn=turn, roll=roll, shift=shift):
            return turns.split_turn(p, turn, roll, shift), f"{whose(turn)} banked before throw {roll + 1}."
        case a.MergeTurns(turn=turn, shift=shift):
            return turns.merge_turns(p, turn, shift), f"{whose(turn)} joined with the next."
        case a.InsertTurn(turn=turn, player=player, points=points, shift=shift):
            after = turns.insert_turn(p, turn, player, points, shift)
            return after, f"Turn {turn + 1} written in for {p.name(player)}: {points:,}."
        case a.DeleteTurn(turn=turn, shift=shift):
            return turns.delete_turn(p, turn, shift), f"{whose(turn)} deleted."
        case a.Join(name=name):
            return seating.join(p, name), f"{name.strip()} joined."
        case a.Leave(player=player):
            return seating.leave(p, player), f"{p.name(player)} left."
        case a.Rename(player=player, name=name):
            return seating.rename(p, player, name), f"{p.name(player)} is now called {name.strip()}."
        case a.Reorder(seats=seats):
            return seating.reorder(p, seats), f"New seats: {', '.join(map(p.name, seats))}."
        case a.RenameHits(unit=unit, title=title):
            return seating.rename_hits(
                p, unit, title
            ), f"The words are now {unit.strip()} and {title.strip()}."
        case a.SkipRollOff():
            return roll_off.skip_roll_off(p), "The roll-off was skipped."
    raise TypeError(f"no rule for {action!r}")


def _edited(before: Position, after: Position, kind: str, note: str, now: float) -> Event:
    crowns = after.winner is not None and after.winner != before.winner
    return Event("edit", kind, note, now, edit_between(before, after), after.next_id, crowns=crowns)


def _tap(game: Game, tap: a.HitTap, now: float) -> Event:
    position, player = game.position, tap.player
    name, unit = position.name(player), position.roster.hit_unit
    if position.rules.hits == "off":
        raise Illegal("This game is played without that option.")
    if isinstance(tap, a.GiveHit):
        if not game.reign_left(now):
            raise Illegal(f"Only {position.roster.king_title} hands them out, for 30 minutes after winning.")
        note = f"{name} was given one {unit}."
    elif isinstance(tap, a.UndoHit):
        if not game.taps[player]:
            raise Illegal(f"{name} has no {unit} tap to undo.")
        note = f"{name}'s last {unit} tap was undone."
    elif game.ledger(player).owed:
        note = f"{name} {'took' if isinstance(tap, a.TakeHit) else 'passed on'} one {unit}."
    else:
        raise Illegal(f"{name} has no {unit} due.")
    return Event(cast(Step, a.kind_of(tap)), a.kind_of(tap), note, now, player=player)


def _check_fresh(game: Game, action: a.Action) -> None:
    """Hit taps race only with taps for the same player, and moves only with moves."""
    since = game.moved
    if isinstance(action, a.HitTap) and not (isinstance(action, a.TakeHit) and action.bank):
        game.position.name(action.player)
        since = game.tapped[action.player]
    if action.version is not None and not since <= action.version <= game.version:
        raise Stale("Someone else got there first. This is how the game stands now.")


def decide(game: Game, action: a.Action, now: float) -> list[Event]:
    _check_fresh(game, action)
    before, kind = game.position, a.kind_of(action)
    if isinstance(action, a.TakeHit) and action.bank:
        banked = decide(game, a.Bank(), now)
        return [*banked, _tap(advance(game, banked), action, now)]
    if isinstance(action, a.HitTap):
        return [_tap(game, action, now)]
    if isinstance(action, a.Undo | a.Redo):
        top, done = (game.undo, "Undone") if kind == "undo" else (game.redo, "Redone")
        if not top:
            raise Illegal(f"There is nothing to {kind}.")
        return [Event(cast(Step, kind), kind, f"{done}: {top.note}", now)]
    if isinstance(action, Move):
        after = referee.settle(_moved(before, action, now))
        return [_edited(before, after, kind, describe_play(before, after), now)]
    after, note = _changed(before, action)
    return [_edited(before, referee.settle(after), kind, note, now)]


def decide_sighting(game: Game, seen: Sighting, now: float) -> list[Event]:
    """No event means that it was idle play with the dice."""
    before = game.position
    after = referee.see(before, seen)
    if after.lines is before.lines and after.waiting == before.waiting and after.roster == before.roster:
        return []
    return [_edited(before, after, "seen", describe_play(before, after), now)]


def decide_photo(game: Game, seen: Sighting, now: float) -> list[Event]:
    """A sure photo is the next throw, exactly as if it had been typed."""
    before = game.position
    if roll_off.is_rolling_off(before) and len(seen.dice) == 1:
        after = roll_off.throw_off(before, seen.dice[0])
    else:
        after = moves.throw(before, seen.dice, seen)
    return [_edited(before, referee.settle(after), "photo", describe_play(before, after), now)]
