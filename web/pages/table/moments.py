"""What the table would call out about the latest throw or turn."""

from typing import NamedTuple

from scorer.game.position import Position
from scorer.game.steps import stake_of
from scorer.variants.variant import Fate


class Moment(NamedTuple):
    """A stamp on the felt, such as "ZONK!". Its kind is its CSS class, and `detail` is the line below it."""

    kind: str
    text: str
    detail: str = ""


def latest_turn(position: Position) -> int | None:
    """Returns the number of the last turn in which anything has happened."""
    numbers = reversed(range(len(position.turns)))
    return next((n for n in numbers if position.turns[n].throws or position.turns[n].end), None)


def _win(position: Position, winner: int) -> Moment:
    led = position.standing_before(max(0, len(position.turns) - 1)).leader
    wins = "wins" if led in (None, winner) else "steals the win"
    return Moment(
        "winner", f"{position.name(winner)} {wins}", f"with {position.standing.scores[winner].total:,}"
    )


def _loss(position: Position, number: int) -> str:
    """Returns what a turn that ended in a zonk has cost, in words."""
    turn, line = position.turns[number], position.lines[number]
    name, stake = position.name(turn.player), line.taken_over + stake_of(position.variant, turn)
    if turn.player in line.standing.out:
        return f"{name} is out of the game."
    loss = f"{name} loses {stake:,}." if stake else f"{name} scores nothing."
    if not line.penalty:
        return loss
    is_third = line.standing.rules.three_zonks and not line.standing.scores[turn.player].zonks_running
    return f"{loss} {'Three running cost' if is_third else 'The penalty is'} {line.penalty:,}."


def _taking_over(name: str, points: int) -> Moment:
    return Moment("clear", "Piggyback!", f"{name} takes over {points:,}.")


def moment_of(position: Position) -> Moment | None:
    """Returns the moment to show, or None after an ordinary throw.

    The end of the game comes first, then a change of the lead in the final round, then how the latest turn
    ended, and then what its latest throw is called.
    """
    if position.winner is not None:
        return _win(position, position.winner)
    if position.awaits_answer:
        return Moment("void", "One more look", "to see who has won")
    if position.is_over:
        return Moment("void", "Nobody wins", "with nothing banked")
    if position.taken_over and not position.throws:
        return _taking_over(position.name(position.turn.player), position.taken_over)
    if (number := latest_turn(position)) is None:
        return None
    rules, turn, line = position.rules, position.turns[number], position.lines[number]
    steps = position.steps_at(number) if turn.typed_points is None else []
    called, name = steps[-1].name if steps else "", position.name(turn.player)
    led, banked = position.standing_before(number).leader, f"{name} banks {line.points:,}."
    if line.standing.leader != led and position.to_beat is not None:
        final = "Last licks!" if rules.ending == "last_licks" else "Final round!"
        return Moment("final", final, banked) if led is None else Moment("steal", "Stolen!", banked)
    if turn.end == "zonk":
        return Moment("zonk", called or f"{rules.words.zonk.upper()}!", _loss(position, number))
    if line.void:
        return Moment("void", "No score", f"That does not count: {line.void}.")
    if turn.end == "bank":
        return Moment("bank", f"+{line.points:,}", banked)
    if turn.end:
        return Moment("void", "Passed on", f"{name} scores nothing.")
    option = steps[-1].open_options[0]
    if called:
        remark = position.variant.remark(option)
        return Moment("void" if steps[-1].fate == Fate.VOID else "big", called, remark and f"With {remark}.")
    if option.clears:
        return Moment("clear", "Clear!")
    return _taking_over(name, line.taken_over) if line.taken_over and len(steps) == 1 else None
