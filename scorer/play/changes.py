"""Actions that are no move: which repair or change of seats each one is, and how it is told."""

from scorer.dice import checked_dice, spell
from scorer.game import roll_off, seating
from scorer.game.position import Position
from scorer.play import actions as a
from scorer.repairs import throws, turns


def changed(p: Position, action: a.Action) -> tuple[Position, str]:
    """The position after a correction or a change of players, and its line in the history."""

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
            after = turns.split_turn(p, turn, roll, shift)
            return after, f"{whose(turn)} banked before throw {roll + 1}."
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
            after = seating.rename_hits(p, unit, title)
            return after, f"The words are now {unit.strip()} and {title.strip()}."
        case a.SkipRollOff():
            return roll_off.skip_roll_off(p), "The roll-off was skipped."
    raise TypeError(f"no rule for {action!r}")
