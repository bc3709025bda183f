"""Actions that are no move: which repair or change of seats each one is, and how it is told."""

from scorer.game import roll_off, seating
from scorer.game.position import Position
from scorer.play import actions as a
from scorer.referee import queue
from scorer.repairs import throws, turns


def _left(p: Position, player: int, bank: bool) -> tuple[Position, str]:
    name, gone = p.name(player), seating.leave(p, player)
    if player != p.current or not p.throws:
        return gone, f"{name} left."
    if not bank or p.why_no_bank:
        return gone, f"{name} left without the {p.bankable:,} at stake."
    banked = queue.bank(p)
    note = f"{name} banked {banked.lines[-1].points:,} and left."
    return banked if banked.standing.over else seating.leave(banked, player), note


def _where_shifting_stopped(before: Position, after: Position, number: int) -> str:
    named = {turn.id for turn in before.turns if turn.seated}
    for later, turn in enumerate(after.turns[number + 1 :], number + 2):
        if turn.id in named:
            name = after.name(turn.player)
            return f" Seats stay as they were from turn {later} on, which was named as {name}'s."
    return ""


def changed(position: Position, action: a.Action) -> tuple[Position, str]:
    """The position after a correction or a change of players, and its line in the history."""
    after, note = _changed(position, action)
    if isinstance(action, a.SeatRepair) and action.shift:
        first = action.turn - 1 if isinstance(action, a.DeleteTurn) else action.turn
        note += _where_shifting_stopped(position, after, first)
    return after, note


def _changed(p: Position, action: a.Action) -> tuple[Position, str]:
    def whose(number: int) -> str:
        return f"Turn {number + 1} ({p.name(p.turn_at(number).player)})"

    match action:
        case a.CorrectRoll(turn=turn, roll=roll):
            dice = p.variant.checked(action.dice)
            after = throws.correct_throw(p, turn, roll, dice, action.end_turn, action.points)
            return (
                after,
                f"{whose(turn)}: {p.spell(p.throw_at(turn, roll).dice)} corrected to {p.spell(dice)}.",
            )
        case a.CorrectTurn(turn=turn, points=points):
            after = throws.correct_turn(p, turn, points)
            return after, f"{whose(turn)}: {p.lines[turn].points:,} corrected to {points:,}."
        case a.InsertRoll(turn=turn, roll=roll):
            dice = p.variant.checked(action.dice)
            return throws.insert_throw(p, turn, roll, dice), f"{whose(turn)}: {p.spell(dice)} was missed."
        case a.DiscardRoll(turn=turn, roll=roll):
            after = throws.discard_throw(p, turn, roll)
            return after, f"{whose(turn)}: {p.spell(p.throw_at(turn, roll).dice)} was not a throw."
        case a.SetCurrent(player=player):
            return turns.set_current(p, player), f"It is {p.name(player)}'s turn."
        case a.GiveTurn(turn=turn, player=player, shift=shift):
            return turns.give_turn(p, turn, player, shift), f"{whose(turn)} was {p.name(player)}'s."
        case a.SplitTurn(turn=turn, roll=roll, shift=shift):
            after = turns.split_turn(p, turn, roll, shift)
            return after, f"{whose(turn)}: the bank before throw {roll + 1} was forgotten."
        case a.MergeTurns(turn=turn, shift=shift):
            return turns.merge_turns(p, turn, shift), f"{whose(turn)} was not banked, and went on."
        case a.InsertTurn(turn=turn, player=player, points=points, shift=shift):
            after = turns.insert_turn(p, turn, player, points, shift)
            return after, f"Turn {turn + 1} written in for {p.name(player)}: {points:,}."
        case a.DeleteTurn(turn=turn, shift=shift):
            return turns.delete_turn(p, turn, shift), f"{whose(turn)} never happened."
        case a.Join(name=name):
            return seating.join(p, name), f"{name.strip()} joined."
        case a.Leave(player=player):
            return _left(p, player, action.bank)
        case a.Rename(player=player, name=name):
            return seating.rename(p, player, name), f"{p.name(player)} is now called {name.strip()}."
        case a.Reorder(seats=seats):
            return seating.reorder(p, seats), f"New seats: {', '.join(map(p.name, seats))}."
        case a.RenameHits(unit=unit, title=title):
            after = seating.rename_hits(p, unit, title)
            return after, f"The words are now {unit.strip()} and {title.strip()}."
        case a.EndGame():
            return queue.end_game(p), "The table ended the game."
        case a.SkipRollOff():
            return roll_off.skip_roll_off(p), "The roll-off was skipped."
    raise TypeError(f"no rule for {action!r}")
