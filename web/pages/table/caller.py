"""What the spoken caller says.

The last move's table events say what there is to call. The figures come from the game as it stands, so that
none can be out of date.
"""

from collections.abc import Iterator, Sequence

from scorer.dice import Dice
from scorer.game.game import Game
from scorer.game.hits import counted
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.play.action import Action
from scorer.play.actions import ACTIONS, noun_for
from scorer.play.table_events import TableEvent
from web.pages.table.view import TableView


def _spoken(position: Position, dice: Dice) -> str:
    """Returns dice with commas between them, since a voice would read a dash as a minus."""
    return position.spell(dice).replace("-", ", ")


def _hits_due(game: Game, player: int) -> Iterator[str]:
    if owed := game.hits_owed(player):
        yield f"{counted(owed, game.position.roster.hit_unit)} for {game.position.name(player)}."


def _after_turn(game: Game, events: Sequence[TableEvent]) -> Iterator[str]:
    """Yields the total of the player whose turn has ended, and any hits that came due."""
    position = game.position
    player = position.turns[position.turn_number - 1].player
    yield f"{position.name(player)} has {position.standing.scores[player].total:,}."
    for event in events:
        if event.type == "hit" and event.player is not None:
            yield from _hits_due(game, event.player)


def _sentences(view: TableView, last: Event, events: Sequence[TableEvent]) -> Iterator[str]:
    """Yields what to say of a move: a correction, then a win, or else the moment and what comes next."""
    game, position, moment = view.game, view.game.position, view.moment
    is_play, is_hold = noun_for(last.kind) != Action.noun, noun_for(last.kind) == "hold"
    types = {event.type for event in events}
    if "correction" in types:
        yield "Changed."
    if moment and position.is_over:
        yield f"{moment.text} {moment.detail}!"
        if position.winner is not None:
            yield from _hits_due(game, position.winner)
        return
    if view.roll_off:
        yield view.roll_off_news
        yield view.opening_news
    # The camera may see a bank only by the next player's throw.
    if position.throws and types & {"bank", "zonk"}:
        yield from _after_turn(game, events)
    if moment and moment.kind != "bank" and is_play and not is_hold:
        yield from (moment.text, moment.detail)
    if position.throws:
        throw = position.throws[-1]
        holding = is_hold and throw.hold
        yield f"Holding {_spoken(position, throw.hold)}." if holding else f"{_spoken(position, throw.dice)}."
        yield f"{position.bankable:,} at stake."
    elif view.thrower is not None:
        if position.turn_number and not position.taken_over:
            yield from _after_turn(game, events)
        yield view.offer.text if view.offer else f"{position.name(view.thrower)} to throw."


def call(view: TableView, events: Sequence[TableEvent]) -> str:
    """Returns the words for a game's last move, which made these events."""
    last = view.game.last
    if last and last.is_about_hits and not last.with_bank:
        return last.note if last.step == "give_hit" else ""
    if not last:
        return ""
    if last.kind in ACTIONS and ACTIONS[last.kind].is_announced:
        return last.note
    if view.question and view.question.guessed:  # a guess is not called out as if it had been thrown
        return view.question.text
    request = view.question.request if view.question else ""
    return " ".join(filter(None, [*_sentences(view, last, events), request]))
