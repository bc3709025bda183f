"""When a game's turns were played, and when it was won, as its log tells. No correction moves either."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from scorer.game.log import Event
from scorer.game.records import Turn

_QUARTER_SECONDS = 15 * 60  # every time zone's days begin on a quarter of an hour


class Quarter(NamedTuple):
    """A quarter of an hour in which something was written on the sheet."""

    first_id: int  # turns and throws are numbered as they are made
    began: float


class Win(NamedTuple):
    at: float
    turns: int  # on the sheet then
    next_id: int  # of whatever was made after it


def _first_id(turn: Turn) -> int:
    """Returns the id that dates a turn. One that a correction split off is as old as its throws."""
    return turn.throws[0].id if turn.throws else turn.id


class Times(NamedTuple):
    quarters: tuple[Quarter, ...] = ()
    next_id: int = 0
    win: Win | None = None

    @property
    def won_at(self) -> float:
        """0 until somebody has won."""
        return self.win.at if self.win else 0.0

    def _is_new_win(self, event: Event, turns: Sequence[Turn]) -> bool:
        """Is it the first, or one that further turns were played for? Any other is the old win, corrected."""
        if not self.win:
            return True
        is_longer = len(turns) > self.win.turns and event.kind != "insert_turn"
        return is_longer and _first_id(turns[-1]) >= self.win.next_id

    def after(self, event: Event, turns: Sequence[Turn]) -> "Times":
        """Returns the times after an event, which has left the sheet with these turns."""
        if not event.edit:
            return self
        quarters, _, win = self
        if not quarters or quarters[-1].began // _QUARTER_SECONDS != event.at // _QUARTER_SECONDS:
            quarters += (Quarter(self.next_id, event.at),)
        if event.crowns and self._is_new_win(event, turns):
            win = Win(event.at, len(turns), event.next_id)
        return Times(quarters, event.next_id, win)

    def _made_at(self, id: int) -> float:
        later = bisect_right(self.quarters, id, key=lambda quarter: quarter.first_id)
        return self.quarters[max(0, later - 1)].began

    def of_turns(self, turns: Sequence[Turn]) -> list[float]:
        """Returns about when each was begun. One that was written in afterwards has the time of the next."""
        made = (self._made_at(_first_id(turn)) for turn in reversed(turns))
        return list(accumulate(made, min))[::-1]


NO_TIMES = Times()
