"""Puts an open question into words, with a label for each of its answers.

A stored `Question` has no words, so that they can change between releases. `ask` makes them from the position
before its sighting.
"""

from dataclasses import dataclass

from scorer.dice import count_dice, without
from scorer.game import moves
from scorer.game.evidence import IGNORE, RETHROW, Question, Reply, SeenDie, Sighting
from scorer.game.position import Position
from scorer.referee.stretch import stretch_of

_MOST_BUTTONS = 3  # besides "Not a throw"
_SURE = 0.95  # a die that is less sure than this is ringed in the picture


@dataclass(frozen=True)
class Ask:
    """An open question, ready to be shown."""

    id: str  # by which an answer names it. It changes when a face of it has been taught
    seen: Sighting
    question: Question
    request: str  # what to do, or the question itself
    reason: str
    answers: dict[Reply, str]  # with their labels. The first is what the sheet shows
    turn: int | None  # the number of the turn that it is about

    @property
    def guessed(self) -> bool:
        """Does the sheet have a guess at dice that were not seen?"""
        return _has_guess(self.question)

    @property
    def doubtful_dice(self) -> list[SeenDie]:
        """The dice to point out: the unsure ones, or else any that may not have been thrown at all."""
        in_view = [die for die in self.seen.dice if not die.covered]
        likeliest = self.question.answers[: 1 if self.guessed else 2]
        about_all = self.seen.after_gap or IGNORE in likeliest or RETHROW in likeliest
        unsure = [die for die in in_view if die.cocked or die.sureness < _SURE]
        return unsure or [die for die in in_view if about_all and die.was_thrown]

    @property
    def text(self) -> str:
        return f"{self.request} {self.reason}"


def _has_guess(question: Question) -> bool:
    return bool(question.missing) and question.answers[0] != IGNORE


def question_id(position: Position, id: int) -> str:
    """Returns the name that an answer gives a question. Teaching one of its faces changes that."""
    return f"{id}{'x' * len(position.sightings[id].unknown)}"


def in_order(position: Position) -> list[int]:
    """Returns the ids of the sightings in question: any that the winner waits for, then the latest first."""
    latest_first = list(reversed(position.questions))
    return sorted(latest_first, key=lambda id: not (position.is_over and position.questions[id].decisive))


def named(position: Position, name: str | None) -> int | None:
    """Returns the id of the sighting whose question has this name, or without one, of the first to answer."""
    return next((id for id in in_order(position) if name in (None, question_id(position, id))), None)


def _label(before: Position, reply: Reply) -> str:
    """Returns the words on an answer's button."""
    if reply == IGNORE:
        return "Not a throw"
    if reply == RETHROW:
        return "It belongs to the throw before"
    dice = before.spell(reply.dice)
    if before.current is None:
        return f"{dice} was thrown"
    name, after = before.name(before.current), before
    if reply.choice != "throw" and before.throws:
        after = moves.pass_dice(before) if before.why_no_bank else moves.bank(before)
    ended = {"bank": f"{name} banked", "pass": f"{name} scored nothing"}.get(reply.choice, "")
    thrower = after.current if reply.player is None else reply.player
    if thrower is None:
        return ended
    held = f" held {before.spell(reply.hold)} and" if reply.hold else ""
    return f"{ended and f'{ended}, and '}{before.name(thrower)}{held} threw {dice}"


def _between_rivals(before: Position, seen: Sighting, question: Question) -> tuple[str, str]:
    """Returns a request and its reason, from the way in which the two likeliest answers differ."""
    first, second = (*question.answers, IGNORE)[:2]
    if RETHROW in (first, second):
        return "Is this part of the throw before?", "It came when the other dice were lying there."
    if IGNORE in (first, second):
        if before.pending and not before.why_no_bank and before.current is not None:
            stake = f"{before.name(before.current)} had {before.bankable:,} at stake"
            return "Was this thrown?", f"{stake}, and the dice may only have been moved."
        return "Was this thrown?", "The dice may only have been moved."
    if first.player != second.player:
        return "Whose throw was it?", "It came from another seat."
    if peculiar := before.variant.question_between(first.dice, second.dice):
        return peculiar
    if first.choice != second.choice and before.current is not None:
        return f"Did {before.name(before.current)} bank?", "I cannot tell whose throw this was."
    if first.dice != second.dice:
        return "Check the dice, and tap any that is wrong.", seen.doubt or "I cannot tell which were thrown."
    return "What was held?", "I cannot tell these apart."


def _wording(before: Position, seen: Sighting, question: Question) -> tuple[str, str]:
    """Returns a request and its reason, from the question's snag."""
    best, count, all_dice = question.answers[0], len(question.dice), before.rules.dice
    aside = without(seen.in_view, seen.thrown)
    if question.snag == "new_face" and seen.unknown:
        return "What is this face worth?", "It will be known from now on."
    if seen.after_gap:
        return "Was this thrown?", "The dice changed while the camera could not see."
    if len(seen.thrown) > all_dice:
        request = "Check which dice were thrown."
        if count > all_dice:
            request = "Tap the false die, and remove it."
        return request, f"I see {len(seen.thrown)} dice, and the game has {all_dice}."
    if _has_guess(question):
        request = "Add the missing die." if question.missing == 1 else "Add the missing dice."
        return request, f"I see {count} of {count + question.missing} dice, and have guessed the rest."
    match question.snag:
        case "cocked":
            return "Check the dice, and tap any that is wrong.", seen.doubt
        case "seat" if best.player is not None:
            return f"Is it {before.name(best.player)}'s turn?", "The throw came from that seat."
        case "no_bank" if before.current is not None:
            name = before.name(before.current)
            return (
                "Say what happened.",
                f"All the dice were thrown, but {name} could not bank. {before.why_no_bank}",
            )
        case "unseen":
            return (
                "Was a throw missed before this one?",
                "I have guessed its dice: correct them on the sheet.",
            )
        case "count" | "no_fit":
            lying = f" and {before.spell(aside)} lying aside" if aside else ""
            return "Put the dice right, or say what happened.", (
                f"I see {count_dice(count)} thrown{lying}, which does not add up."
            )
    return _between_rivals(before, seen, question)


def ask(position: Position, id: int) -> Ask:
    seen, question = position.sightings[id], position.questions[id]
    before = stretch_of(position, seen).start
    offered = question.answers[: 1 if _has_guess(question) else _MOST_BUTTONS]
    answers = {reply: _label(before, reply) for reply in (*offered, IGNORE)}
    numbers = (n for n in reversed(range(len(position.turns))) if position.turns[n].id in question.turns)
    request, reason = _wording(before, seen, question)
    return Ask(question_id(position, id), seen, question, request, reason, answers, next(numbers, None))


def first_question(position: Position) -> Ask | None:
    id = named(position, None)
    return None if id is None else ask(position, id)
