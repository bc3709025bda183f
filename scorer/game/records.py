"""What is written on the score sheet. These records are stored, so their fields only ever grow."""

from bisect import bisect_right
from collections.abc import Callable
from typing import Literal

from msgspec import field
from msgspec.structs import replace

from scorer.dice import Dice
from scorer.game.format2 import OldSighting
from scorer.game.stored import Record

# Who settled a hold or ended a turn. Only a person's word outlives a correction.
Decider = Literal["person", "rules", "seen", "guess"]


class Throw(Record, frozen=True):
    """One throw on the sheet, with what was held from it and who decided that."""

    id: int
    dice: Dice
    hold: Dice = ()
    held_by: Decider = "person"
    seen: int | None = None  # the id of the sighting that it rests on
    typed_at: float = 0.0
    tapped: tuple[int, ...] = ()  # the places in `dice` of those that were held by tapping
    old_sighting: OldSighting | None = field(default=None, name="sighting")  # only in an older log

    @property
    def was_unseen(self) -> bool:
        """Is it a guess at a throw that must have come before the one in its sighting?"""
        return self.seen is not None and self.id != self.seen + 1


class Turn(Record, frozen=True):
    """One player's turn on the sheet. Its points are not stored, unless a person typed them."""

    id: int
    player: int
    throws: tuple[Throw, ...] = ()
    end: Literal["", "bank", "zonk", "skip"] = ""
    ended_by: Decider = "person"
    typed_points: int | None = None
    seated: bool = False  # a person said whose turn this is, so shifting seats stops here
    take_over: Literal["", "tap", "throw"] = ""  # how the offer of the bank before it was taken, if it was

    @property
    def begun_by_a_person(self) -> bool:
        """Did somebody say whose it is, or what it starts from?"""
        return self.seated or self.take_over == "tap"

    def cut_to(self, count: int) -> "Turn":
        """Returns the turn as it stood after so many throws, still in play."""
        take_over = self.take_over if count or self.take_over == "tap" else ""
        return Turn(self.id, self.player, self.throws[:count], seated=self.seated, take_over=take_over)

    @property
    def ended_by_a_person(self) -> bool:
        """Did somebody bank it, skip it or type its total? A zonk that was thrown ends its turn by itself."""
        return self.typed_points is not None or (self.end in ("bank", "skip") and self.ended_by == "person")


class Player(Record, frozen=True):
    """A name, and when its owner was at the table. Times are the numbers of turns on the sheet."""

    name: str
    joined: int = 0
    left: int | None = None
    away: tuple[tuple[int, int], ...] = ()  # earlier absences: when each began, and when they came back

    def present(self, turn: int) -> bool:
        seated = self.joined <= turn and (self.left is None or turn < self.left)
        if not (seated and self.away):
            return seated
        absence = bisect_right(self.away, turn, key=lambda away: away[1])  # the first that ends later
        return absence == len(self.away) or turn < self.away[absence][0]


class Seating(Record, frozen=True):
    """An order of the seats that has since been changed."""

    until: int  # the first turn that was played in another order
    seats: tuple[int, ...]


class Adjustment(Record, frozen=True):
    """Points that are added to a total, or taken off it, between turns."""

    turn: int  # the one that it comes before
    player: int
    points: int
    reason: str = ""
    carried: bool = False  # it is the score that the game was started from, made in turns on paper


class RuleChange(Record, frozen=True):
    turn: int  # the first that is played by it
    settings: tuple[tuple[str, int | str | bool], ...]  # those that it changes, with their new values


class Roster(Record, frozen=True):
    """Who is at the table, and what they have agreed along the way.

    A player keeps their number when the seats change.
    """

    players: tuple[Player, ...]
    seats: tuple[int, ...]
    hit_unit: str
    king_title: str
    roll_off: Dice | None = None  # its dice so far, in the order thrown; None when there is none
    earlier: tuple[Seating, ...] = ()  # the oldest first
    ended: bool = False  # the table has ended the game, wherever it stood
    # The first turn under today's rulings on missed turns and on who wins a game that is cut short. It is
    # None in formats 1 and 2, whose games so keep their rounds and their winners.
    ruled_from: int | None = None
    adjustments: tuple[Adjustment, ...] = ()  # the oldest first
    rule_changes: tuple[RuleChange, ...] = ()  # the oldest first
    carried_hits: tuple[int, ...] = ()  # what each of the first players still owed from the game before

    def is_ruled(self, turn: int) -> bool:
        """Is this turn judged by today's rulings, and not by those of formats 1 and 2?"""
        return self.ruled_from is not None and self.ruled_from <= turn

    def renumbered(
        self, moved: Callable[[int], int], seats_moved: Callable[[int], int] | None = None
    ) -> "Roster":
        """Returns the roster with its dates `moved`, for when the sheet has grown or shrunk.

        Changes at the table are dated by turn numbers. Changes of seats follow `seats_moved`, if that is
        given.
        """
        players = (
            Player(
                p.name,
                moved(p.joined),
                None if p.left is None else moved(p.left),
                tuple((moved(left), moved(back)) for left, back in p.away),
            )
            for p in self.players
        )
        earlier = (Seating((seats_moved or moved)(each.until), each.seats) for each in self.earlier)
        return replace(
            self,
            players=tuple(players),
            earlier=tuple(earlier),
            ruled_from=self.ruled_from and moved(self.ruled_from),
            adjustments=tuple(replace(each, turn=moved(each.turn)) for each in self.adjustments),
            rule_changes=tuple(replace(each, turn=moved(each.turn)) for each in self.rule_changes),
        )

    def seats_at(self, turn: int) -> tuple[int, ...]:
        seating = bisect_right(self.earlier, turn, key=lambda each: each.until)
        return self.earlier[seating].seats if seating < len(self.earlier) else self.seats

    def present(self, turn: int) -> list[int]:
        """Returns the players who are there for a turn, in today's order of the seats."""
        return [player for player in self.seats if self.players[player].present(turn)]
