"""When a game's turns were played, and when it was won, as its log tells. No correction moves either."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from scorer.game.log import Event
from scorer.game.records import Turn

_STRETCH_SECONDS = 15 * 60  # every time zone's days begin on a quarter of an hour


class Stretch(NamedTuple):
    """A quarter of an hour in which something was written on the sheet."""

    first_id: int  # turns and throws are numbered as they are made
    began: float


class Times(NamedTuple):
    stretches: tuple[Stretch, ...] = ()
    next_id: int = 0
    won_at: float = 0.0  # 0 until somebody has won
    won_in: int = -1  # the turn of that win. Only a win in a later turn has a time of its own

    def after(self, event: Event) -> "Times":
        if not event.edit:
            return self
        stretches, _, won_at, won_in = self
        if not stretches or stretches[-1].began // _STRETCH_SECONDS != event.at // _STRETCH_SECONDS:
            stretches += (Stretch(self.next_id, event.at),)
        if event.crowns and event.edit.start > won_in:
            won_at, won_in = event.at, event.edit.start
        return Times(stretches, event.next_id, won_at, won_in)

    def _made_at(self, id: int) -> float:
        later = bisect_right(self.stretches, id, key=lambda stretch: stretch.first_id)
        return self.stretches[max(0, later - 1)].began

    def of_turns(self, turns: Sequence[Turn]) -> list[float]:
        """Returns about when each was begun. One that was written in afterwards has the time of the next."""
        made = (self._made_at(turn.throws[0].id if turn.throws else turn.id) for turn in reversed(turns))
        return list(accumulate(made, min))[::-1]


NO_TIMES = Times()
