"""The referee's decision on one sighting: ignore it, play it, or ask."""

from dataclasses import dataclass

from msgspec.structs import replace

from scorer.dice import SUN, Dice, count_dice
from scorer.game import moves
from scorer.game.position import Position
from scorer.game.records import Sighting
from scorer.referee.explanations import Explanation, Snag, explanations, zonks
from scorer.referee.replies import IGNORE, Reply, as_thrown
from scorer.repairs.throws import unbanked

CLEAR_LEAD = 2.0  # the log odds, 7 to 1, by which an explanation must lead to be played unasked
_WORTH_OFFERING = 9.0
_MOST_ANSWERS = 4


@dataclass(frozen=True)
class Ignore:
    pass


@dataclass(frozen=True)
class Play:
    reply: Reply


@dataclass(frozen=True)
class Ask:
    request: str  # what to do, or the question itself
    reason: str
    answers: dict[Reply, str]  # with their labels, the likeliest first
    missing: int = 0  # if not 0, adding so many dice is likelier than any of the answers
    lapses: bool = False  # it was probably no throw, and play that goes on regardless settles that

    @property
    def text(self) -> str:
        return f"{self.request} {self.reason}"


Verdict = Ignore | Play | Ask


def _label(position: Position, seen: Sighting, reply: Reply, alone: bool) -> str:
    """`alone` means that no other answer counts the throw."""
    name, dice, spell = position.name(position.turn.player), position.spell(reply.dice), position.spell
    if reply.choice == "ignore":
        return "Not a throw"
    if reply.choice == "rethrow":
        return "That die was thrown again"
    if reply.choice == "pass":
        return f"{name} scored nothing: next player"
    if reply.player is not None:
        return f"Yes, {position.name(reply.player)} threw"
    following = moves.bank(position).current if reply.choice == "bank" else position.current
    if following is None:
        return f"{name} banked"
    if alone and (seen.doubt or seen.after_gap):
        return f"Yes, {dice}"
    if reply.hold:
        holder = (unbanked(position) or position).turn.player
        return f"{position.name(holder)} held {spell(reply.hold)} and threw {dice}"
    banked = f"{name} banked, and " if reply.choice == "bank" else ""
    return f"{banked}{position.name(following)} threw {dice}"


def _wording(position: Position, seen: Sighting, ranked: list[Explanation]) -> tuple[str, str]:
    best, hand, name = ranked[0], position.rules.dice, position.name(position.turn.player)
    close, spell = [each for each in ranked if best.weight - each.weight < CLEAR_LEAD], position.spell
    snags, count, in_view = (
        {each.snag: each for each in reversed(close)},
        len(seen.dice),
        len(seen.dice + seen.aside),
    )
    if seen.after_gap:
        return "Say whether this was thrown.", "The dice changed while the camera could not see."
    if count > hand:
        return "Tap the false die, and remove it.", f"I see {count} dice, and the game has {hand}."
    if (short := snags.get(Snag.MISSING)) and (in_view <= hand or short is best):
        shown = in_view if in_view < hand else count
        request = "Add the missing die." if short.missing == 1 else "Add the missing dice."
        return request, f"I see {shown} of {max(hand, shown) if seen.aside else count + short.missing} dice."
    if seen.doubt:
        return "Check the dice, and tap any that is wrong.", seen.doubt
    if (seat := snags.get(Snag.SEAT)) and seat.reply.player is not None:
        return f"Is it {position.name(seat.reply.player)}'s turn?", "The throw came from that seat."
    if Snag.CANNOT_BANK in snags:
        return (
            "Say what happened.",
            f"All the dice were thrown, but {name} could not bank. {position.why_no_bank}",
        )
    if Snag.ENDS_GAME in snags:
        return f"Did {name} bank?", "If so, the game is over."
    if best.snag in (Snag.COUNT, Snag.NOTHING_FITS):
        aside = f" and {spell(seen.aside)} lying aside" if seen.aside else ""
        return (
            "Put the dice right, or say what happened.",
            f"I see {count_dice(count)} thrown{aside}, which does not add up.",
        )
    if seen.maybe_sun and any(SUN in each.reply.dice for each in close):
        return "Is a 3 the Sun?", "I cannot tell the Sun's die by its colour."
    if Snag.THROWN_AGAIN in snags:
        return "Say whether that die was thrown again.", f"{spell(seen.aside)} lies aside, which is no hold."
    if IGNORE in (each.reply for each in close):
        if position.pending and zonks(position, seen.dice):
            lost = f"be a {position.rules.words.zonk}, and lose {name}'s {position.bankable:,}"
            return "Say whether this was thrown.", f"{spell(seen.dice)} would {lost}."
        return "Say whether this was thrown.", "The dice may only have been moved."
    return "Say what happened.", "I cannot tell these apart."


def _ask(position: Position, seen: Sighting, ranked: list[Explanation]) -> Ask:
    playable = [each for each in ranked if not each.missing and each.reply != IGNORE]
    lead = playable[0].weight if playable else 0
    offered = [each for each in playable if lead - each.weight < _WORTH_OFFERING][: _MOST_ANSWERS - 1]
    replies = [each.reply for each in ranked if each in offered or each.reply == IGNORE]
    answers = {reply: _label(position, seen, reply, len(offered) == 1) for reply in replies}
    idle = ranked[0].reply == IGNORE and not ranked[0].snag
    return Ask(*_wording(position, seen, ranked), answers, ranked[0].missing, lapses=idle)


def verdict(position: Position, seen: Sighting) -> Verdict:
    if position.current is None:
        return (
            Ask("Dismiss this throw.", "The game is over.", {IGNORE: "Not a throw"})
            if seen.asked
            else Ignore()
        )
    if seen.unknown:
        return Ask("What is this face worth?", "It will be known from now on.", {IGNORE: "Not a throw"})
    ranked = explanations(position, seen)
    best = ranked[0]
    if best.snag or (ranked[1:] and best.weight - ranked[1].weight < CLEAR_LEAD):
        return _ask(position, seen, ranked)
    if best.reply == IGNORE:
        return _ask(position, seen, ranked) if seen.asked else Ignore()
    return _ask(position, seen, ranked) if seen.doubt or seen.after_gap else Play(best.reply)


def likeliest_throw(position: Position, seen: Sighting, dice: Dice) -> Reply | None:
    """How to count these dice, now that a person says that they were thrown. None if they cannot be."""
    position.check_not_over()
    told = replace(as_thrown(seen, dice), dice=dice)
    ranked = explanations(position, told)
    fits = (
        each.reply for each in ranked if each.reply.choice in ("throw", "bank") and each.snag != Snag.SEAT
    )
    return next(fits, None)
