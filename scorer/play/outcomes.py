"""What has been decided, as events for a game's log."""

from typing import NamedTuple

from msgspec.structs import replace

from scorer.game.game import Game, advance
from scorer.game.log import CAUGHT_UP, Event, edit_between
from scorer.game.position import Position
from scorer.referee.people import after_a_person
from scorer.referee.winner import with_winner_weighed
from scorer.reports.narration import describe_play

BY_THE_REFEREE = ("seen", "taught", CAUGHT_UP)  # the kinds of event that leave their throws open to hindsight


class Outcome(NamedTuple):
    events: tuple[Event, ...]  # to be stored. Empty means that nothing changed
    game: Game  # after them

    def then(self, event: Event) -> "Outcome":
        """Returns the outcome with one more event."""
        return Outcome((*self.events, event), advance(self.game, [event]))


def edited(game: Game, after: Position, kind: str, note: str, now: float) -> Outcome:
    """Returns the one event that takes a game to this position.

    Every change to the sheet passes through here, so this is where a person's act closes turns to hindsight.
    """
    before = game.position
    if before.roster.ruled_from is None and not before.is_over:  # it was begun with an earlier release
        after = after.with_roster(replace(after.roster, ruled_from=before.turn_number))
    after = with_winner_weighed(after if kind in BY_THE_REFEREE else after_a_person(before, after))
    crowns = after.winner is not None and after.winner != before.winner
    event = Event("edit", kind, note, now, edit_between(before, after), after.next_id, crowns=crowns)
    return Outcome((event,), advance(game, [event], tallied=after))


def played(game: Game, after: Position, kind: str, now: float) -> Outcome:
    """As `edited`, but writes the note itself, from the throws, holds and banks.

    The very same position makes no event.
    """
    if after is game.position:
        return Outcome((), game)
    return edited(game, after, kind, describe_play(game.position, after), now)
