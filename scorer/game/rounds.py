"""Whose turn it is. A round goes once round the table from the starter's seat, however the seats change.

When somebody throws out of order, those before them are passed over, and play goes on from the thrower. One
who was passed over may still make up that turn, until the next round begins.
"""

from typing import NamedTuple

from scorer.game.records import Roster


class Round(NamedTuple):
    number: int = 1
    starter: int | None = None
    reached: frozenset[int] = frozenset()  # those whom it no longer awaits
    passed_over: frozenset[int] = frozenset()  # those of them who have not thrown in it
    last: int = 0  # the number of the game's last round, if its rules set one

    @property
    def played(self) -> frozenset[int]:
        return self.reached - self.passed_over

    def _seats(self, roster: Roster, turn: int) -> tuple[int, ...]:
        seats = roster.seats_at(turn)
        first = 0 if self.starter is None else seats.index(self.starter)
        return seats[first:] + seats[:first]

    def order(self, roster: Roster, turn: int) -> list[int]:
        """Returns those present for a turn: first those whom this round still awaits, then the others."""
        present = [player for player in self._seats(roster, turn) if roster.players[player].present(turn)]
        return sorted(present, key=self.reached.__contains__)

    def _makes_up(self, roster: Roster, turn: int, player: int) -> bool:
        """Is this a turn that the player missed? It is not if they are due to begin the next round anyway."""
        if player not in self.passed_over:
            return False
        return self.number == self.last or [player] != self.order(roster, turn)[:1]

    def after(self, roster: Roster, turn: int, player: int) -> "Round":
        """Returns the round once a turn has gone to a player, who need not have been the one due."""
        if self.starter is None:
            return self._replace(starter=player, reached=frozenset([player]))
        if self._makes_up(roster, turn, player):
            return self._replace(passed_over=self.passed_over - {player})
        this = Round(self.number + 1, self.starter, last=self.last) if player in self.reached else self
        seats = self._seats(roster, turn)
        before = frozenset(seats[: seats.index(player)]) - this.reached
        missed = {each for each in before if roster.is_ruled(turn) and roster.players[each].present(turn)}
        return this._replace(reached=this.reached | before | {player}, passed_over=this.passed_over | missed)
