"""Makes a turn whose throws have changed into one that play would have allowed.

Only what was inferred is worked out again. A total that somebody typed, which is 0 for a tapped Zonk, is
their word on the whole turn, and stands whatever its throws become.
"""

from contextlib import suppress

from msgspec.structs import replace

from scorer.dice import count_dice
from scorer.errors import DoesNotFit, Illegal
from scorer.game.moves import with_last_hold
from scorer.game.records import Throw, Turn
from scorer.game.standings import replaced
from scorer.game.steps import Step, step_of, steps_of
from scorer.variants.variant import Fate, Variant


def _was_chosen(step: Step) -> bool:
    """Was this hold tapped or seen, rather than inferred?"""
    return step.throw.held_by in ("person", "seen") and step.taken is not None


def _leading_to(variant: Variant, step: Step, following: Throw) -> Step:
    """Returns a step with a hold after which the `following` throw can be made. Raises `DoesNotFit`."""
    throw, dice = step.throw, following.dice
    fitting = [
        each for each in step.options if each.then.whole == len(dice) and variant.takes(each.then, dice)
    ]
    if step.taken in fitting and (_was_chosen(step) or step.fate == Fate.VOID):
        return step
    if fitting:
        by = "guess" if throw.held_by == "guess" and fitting[0].dice else "rules"
        return step_of(variant, step.turn_state, replace(throw, hold=fitting[0].dice, held_by=by))
    thrown = variant.spell(throw.dice)
    if sized := [each.then for each in step.options if each.then.whole == len(dice)]:
        problem = variant.why_impossible(sized[0], dice)
    elif step.fate == Fate.SCORES:
        problem = f"No hold of {thrown} leaves the {count_dice(len(dice))} thrown next."
    elif step.fate == Fate.VOID:
        problem = f"{thrown} is void, yet it was not thrown again."
    else:
        ending = f"is a {variant.rules.words.zonk}" if step.fate == Fate.ZONK else "ends the turn"
        problem = f"{thrown} {ending}, yet the turn went on."
    raise DoesNotFit(f"{problem} End the turn there, or type its total.")


def fitted_steps(variant: Variant, turn: Turn) -> list[Step]:
    """Returns a turn's steps, each with a hold that leads to the next. Raises `Illegal` if one has none."""
    throws, count = turn.throws, len(turn.throws[0].dice)
    if count != variant.rules.dice and not turn.take_over:
        raise Illegal(f"A turn's first throw has {variant.rules.dice} dice, not {count}.")
    steps = [step_of(variant, variant.state_with(count), throws[0])]
    for following in throws[1:]:
        steps[-1] = step = _leading_to(variant, steps[-1], following)
        assert step.taken
        steps.append(step_of(variant, step.taken.then, following))
    return steps


def _left_open(turn: Turn, last: Step) -> Turn:
    """Takes back the last throw's hold, unless it was chosen."""
    return turn if _was_chosen(last) else with_last_hold(turn, (), "person")


def _under_a_typed_total(variant: Variant, turn: Turn) -> Turn:
    """Refits a turn whose total was typed, and drops any illegal hold.

    Its throws need not fit together, since some may never have been entered.
    """
    with suppress(Illegal):
        fitted = fitted_steps(variant, turn) if turn.throws else []
        turn = replace(turn, throws=tuple(step.throw for step in fitted))
    for roll in range(len(turn.throws)):
        if not list(steps_of(variant, turn.throws))[roll].taken:
            turn = replace(turn, throws=replaced(turn.throws, roll, replace(turn.throws[roll], hold=())))
    return turn


def refitted(variant: Variant, turn: Turn, latest: bool, least: int = 0) -> Turn:
    """Returns the turn with its holds inferred again, and its end too unless its total was typed.

    The `latest` turn is given back if it was not banked by choice, or may not be: `least` is what its throws
    must make. An earlier one is banked with the best hold that allows it, or else ends with nothing.
    """
    if turn.typed_points is not None:
        return _under_a_typed_total(variant, turn)
    if not turn.throws:
        return replace(turn, end="" if latest else "skip", ended_by="person")
    *earlier, last = steps = fitted_steps(variant, turn)
    turn = replace(turn, throws=tuple(step.throw for step in steps))
    if not last.options:
        return replace(with_last_hold(turn, (), "person"), end="zonk", ended_by="person")
    if last.fate == Fate.WINS:
        return replace(with_last_hold(turn, last.options[0].dice, "rules"), end="bank", ended_by="rules")
    if turn.end == "skip":
        return _left_open(turn, last)
    stands = turn.end == "bank" and turn.ended_by != "rules"
    option = last.taken if last.taken and _was_chosen(last) else variant.bank_option(last.options)
    short = sum(step.points for step in earlier) + option.points < least
    if latest and (not stands or short or option.then.must_throw):
        return _left_open(replace(turn, end="", ended_by="person"), last)
    allowed = next((each for each in (option, *last.options) if not each.then.must_throw), None)
    if not allowed:
        return _left_open(replace(turn, end="skip", ended_by="person"), last)
    turn = replace(turn, end="bank", ended_by=turn.ended_by if stands else "rules")
    if allowed == last.taken and _was_chosen(last):
        return turn
    return with_last_hold(turn, allowed.dice, "rules")
