"""Puts a change of position into words, for the history and for previews."""

from scorer.game.evidence import Sighting
from scorer.game.log import edit_between
from scorer.game.position import Position
from scorer.game.records import Turn
from scorer.game.roll_off import roll_off_of
from scorer.game.standings import Line
from scorer.game.steps import Step
from scorer.rules.settings import Rules
from scorer.variants.variant import Fate, Variant


def listed(items: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def about_hold(variant: Variant, step: Step) -> str:
    """Returns the brackets after a hold's dice: how they were counted, and whether it is a guess."""
    remarks = [variant.remark(step.taken) if step.taken else "", "a guess" * (step.throw.held_by == "guess")]
    return f" ({', '.join(filter(None, remarks))})" if any(remarks) else ""


def _played(after: Position, number: int, old: Turn | None) -> str:
    """Returns a sentence on what is new in one turn since it was `old`, or nothing."""
    turn, parts, spell = after.turns[number], [], after.spell
    known = {throw.id: throw for throw in old.throws} if old else {}
    if old and old.end == "bank" and old.ended_by == "guess" and len(turn.throws) > len(old.throws):
        parts.append("had not banked")
    if after.lines[number].taken_over and not (old and (old.take_over or old.throws)):
        parts.append(f"took over {after.lines[number].taken_over:,}")
    for step in after.steps_at(number):
        throw, was = step.throw, known.get(step.throw.id)
        if not was:
            parts.append(f"threw {spell(throw.dice)}{' (void)' if step.fate == Fate.VOID else ''}")
        elif was.dice != throw.dice:
            parts.append(f"now has {spell(throw.dice)}")
        implied_by_bank = throw is turn.throws[-1] and turn.end == "bank"
        if throw.hold and not implied_by_bank and not (was and was.hold == throw.hold):
            parts.append(f"held {spell(throw.hold)}{about_hold(after.variant, step)}")
        elif was and was.dice == throw.dice and was.hold and not throw.hold:
            parts.append(f"let go of {spell(was.hold)}")
    if turn.end and not (old and old.end == turn.end):
        endings = {
            "bank": f"banked {after.lines[number].points:,}",
            "zonk": "is out of the game" if turn.player in after.standing.out else after.rules.words.zonked,
            "skip": "passed the dice on",
        }
        penalty = after.lines[number].penalty
        parts.append(endings[turn.end] + f", at a cost of {penalty:,}" * bool(penalty))
    if not parts:
        return ""
    return f"{after.name(turn.player)} {listed(parts)}."


def _seen(position: Position, seen: Sighting) -> str:
    return "-".join(filter(None, [position.spell(seen.thrown), *"?" * len(seen.unknown)]))


def _about_questions(before: Position, after: Position, told: bool) -> list[str]:
    """Returns sentences on questions that came or went. `told` says that the sheet's change has its own."""
    asked = [id for id in after.questions if id not in before.questions]
    if asked:
        return ["That needs a look." if told else f"{_seen(after, after.sightings[asked[-1]])} needs a look."]
    notes = []
    for id, was in before.questions.items() if not told else ():
        now = after.questions.get(id)
        if not now:
            stands = after.rulings[id].dice
            dice = after.spell(stands) if stands else _seen(after, after.sightings[id])
            notes.append(
                f"{dice} stands." if stands or after.rulings[id].joins else f"{dice} was not a throw."
            )
        elif now.dice != was.dice:
            notes.append(f"{after.spell(was.dice)} is now {after.spell(now.dice)}.")
    return notes


def describe_play(before: Position, after: Position) -> str:
    """Tells the throws, holds and banks between two positions, and any that are taken back."""
    notes, edit = [], edit_between(before, after)
    roll_off = roll_off_of(after)
    if roll_off and roll_off.thrown and after.roster.roll_off != before.roster.roll_off:
        player, value = roll_off.thrown[-1]
        notes.append(f"{after.name(player)} threw a {value} in the roll-off.")
    known = {turn.id: turn for turn in before.turns[edit.start : edit.stop]}
    was, now = (
        {throw.id: (turn.id, throw.dice) for turn in turns for throw in turn.throws}
        for turns in (known.values(), edit.turns)
    )
    notes += [f"{after.spell(dice)} was not a throw." for id, (_, dice) in was.items() if id not in now]
    notes += [_played(after, n, known.get(turn.id)) for n, turn in enumerate(edit.turns, edit.start)]
    by_hindsight = len(after.sightings) > len(before.sightings) and not was.items() <= now.items()
    notes = ["On second thoughts:" * by_hindsight, *notes, *_about_questions(before, after, any(notes))]
    return " ".join(filter(None, notes)) or "That throw was already counted."


def _typed(position: Position, turn: Turn) -> str:
    return f"typed total of {turn.typed_points:,}" if turn.typed_points else position.rules.words.zonk


def _ids_in(turn: Turn) -> list[int]:
    return [turn.id, *(throw.id for throw in turn.throws)]


def _what_stands(before: Position, after: Position) -> list[str]:
    """Returns a sentence for each entered total or zonk that a change to its throws leaves as it is."""
    known = {turn.id: turn.throws for turn in before.turns}
    typed = (turn for turn in before.turns if turn.typed_points is not None)
    entered = {id: turn.typed_points for turn in typed for id in _ids_in(turn)}
    return [
        f"{after.name(turn.player)}'s {_typed(after, turn)} stands, as it was entered."
        for turn in after.turns
        if turn.typed_points is not None and turn.throws != known.get(turn.id)
        if any(entered.get(id) == turn.typed_points for id in _ids_in(turn))
    ]


def _losses(before: Position, after: Position) -> list[str]:
    """Returns a sentence for each thing that was written on the sheet, and no longer is."""
    turns = {turn.id for turn in after.turns}
    throws = {throw.id for turn in after.turns for throw in turn.throws}
    found = []
    for old in before.turns:
        name, lives_on = before.name(old.player), any(throw.id in throws for throw in old.throws)
        if old.typed_points is not None and old.id not in turns and not lives_on:
            found.append(f"{name}'s {_typed(before, old)} is dropped.")
        if gone := [before.spell(throw.dice) for throw in old.throws if throw.id not in throws]:
            dropped = f"throws {', '.join(gone)} are" if gone[1:] else f"throw {gone[0]} is"
            found.append(f"{name}'s {dropped} dropped.")
    return found


def _carried_through(before: Position, after: Position) -> list[str]:
    """Returns a sentence for each turn that now takes over other points than it did."""
    taken = {turn.id: line.taken_over for turn, line in zip(before.turns, before.lines, strict=True)}
    return [
        f"{after.name(turn.player)} takes over {f'{line.taken_over:,}' if line.taken_over else 'nothing'} "
        f"in turn {number:,}{f', not {old:,}' * bool(old)}."
        for number, (turn, line) in enumerate(zip(after.turns, after.lines, strict=True), 1)
        if (old := taken.get(turn.id, 0)) != line.taken_over
    ]


def consequences(before: Position, after: Position) -> list[str]:
    """Returns what a change drops from the sheet, and does to totals, openings, hits and the ending."""
    found = _losses(before, after) + _what_stands(before, after) + _carried_through(before, after)
    unit = after.roster.hit_unit
    for player, (old, new) in enumerate(zip(before.standing.scores, after.standing.scores, strict=False)):
        name = after.name(player)
        if (player in before.standing.out) != (player in after.standing.out):
            found.append(f"{name} is {'out of' if player in after.standing.out else 'back in'} the game.")
        if old.total != new.total:
            found.append(f"{name}'s total goes from {old.total:,} to {new.total:,}.")
        if old.opened != new.opened:
            found.append(f"{name} is {'now' if new.opened else 'no longer'} on the board.")
        if old.hits_earned != new.hits_earned:
            found.append(f"{name}'s {unit} count goes from {old.hits_earned:,} to {new.hits_earned:,}.")
    owners = {turn.id: turn.player for turn in before.turns}
    if reseated := sum(owners.get(turn.id, turn.player) != turn.player for turn in after.turns):
        found.append(f"Turns that move to another player: {reseated:,}.")
    voided = sum(bool(line.void) for line in after.lines) - sum(bool(line.void) for line in before.lines)
    if voided:
        found.append(f"Turns that {'no longer count' if voided > 0 else 'count again'}: {abs(voided):,}.")
    if after.winner is not None and after.winner != before.winner:
        found.append(f"{after.name(after.winner)} wins.")
    elif after.awaits_answer:
        found.append("Who has won depends on a question that is still open.")
    elif after.is_over and after.winner is None and (before.winner is not None or not before.is_over):
        found.append("Nobody has banked anything, so the game has no winner, and counts in no standings.")
    elif before.is_over and not after.is_over:
        found.append("The game is open again.")
    if after.to_beat is not None and after.to_beat != before.to_beat:
        found.append(f"It is the final round, with {after.to_beat:,} to beat.")
    elif before.to_beat is not None and after.phase == "playing":
        found.append("The final round is off.")
    if after.current is not None and after.current != before.current:
        found.append(f"It is {after.name(after.current)}'s turn.")
    elif after.bankable != before.bankable and after.current is not None:
        found.append(f"This turn goes from {before.bankable:,} to {after.bankable:,}.")
    return found


def result_of(rules: Rules, turn: Turn, line: Line) -> str:
    """Returns a turn's points, or its game's word for why it has none. Empty while it is in play."""
    return {"bank": f"{line.points:,}", "zonk": rules.words.zonk}.get(turn.end, turn.end)
