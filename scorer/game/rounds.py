"""Whose turn it is. A round goes once round the table from the starter's seat, however the seats change."""

from typing import NamedTuple

from scorer.game.records import Roster


class Round(NamedTuple):
    number: int = 1
    starter: int | None = None
    played: frozenset[int] = frozenset()  # with those who were passed over

    def _seats(self, roster: Roster, turn: int) -> tuple[int, ...]:
        seats = roster.seats_at(turn)
        first = 0 if self.starter is None else seats.index(self.starter)
        return seats[first:] + seats[:first]

    def order(self, roster: Roster, turn: int) -> list[int]:
        """Those present for a turn: first those whom this round still awaits, then the others."""
        present = [player for player in self._seats(roster, turn) if roster.players[player].present(turn)]
        return sorted(present, key=self.played.__contains__)

    def after(self, roster: Roster, turn: int, player: int) -> "Round":
        """Once a turn has gone to a player, who need not have been the one due."""
        if self.starter is None:
            return Round(1, player, frozenset([player]))
        seats = self._seats(roster, turn)
        reached = frozenset(seats[: seats.index(player) + 1])
        if player in self.played:
            return Round(self.number + 1, self.starter, reached)
        return Round(self.number, self.starter, self.played | reached)
