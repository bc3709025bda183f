"""What is written on the score sheet. These records are stored, so their fields only ever grow."""

from collections.abc import Callable
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from scorer.dice import Dice

# Who settled a hold or ended a turn. Only a person's word outlives a correction.
Decider = Literal["person", "rules", "seen", "guess"]


class Record(Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True, gc=False):
    pass


class UnknownFace(Record, frozen=True):
    """A die whose face nobody has given a value yet."""

    portrait: bytes  # its picture, which only vision looks into
    thrown: bool = True  # or it was lying there already
    odds: float = 0.0  # as in `Sighting.die_odds`


class Sighting(Record, frozen=True):
    """What a camera or a photo showed, kept as it was read."""

    dice: Dice  # those that tumbled in, sorted
    aside: Dice = ()  # those that were lying there already
    runners_up: Dice = ()  # for each of `dice`, its likeliest other value
    doubt: str = ""  # why the reading is unsure, in words that a player can act on
    cocked: bool = False
    at: float = 0.0
    picture: str = ""
    photo: bool = False
    typed: bool = False  # typed while a question was open, and waiting its turn
    odds: float | None = None  # log odds that anything was thrown at all. None if it is certain
    die_odds: tuple[float, ...] = ()  # then, of having been part of the throw: for `dice`, and for `aside`
    covered: Dice = ()  # last seen lying where a hand is now
    unread: int = 0  # things of a die's size that arrived, and could not be read
    taken: int = 0  # dice that had left the table since the throw before
    arm: float | None = None  # the thrower's bearing from the middle of the picture, in radians
    view: float = 0.0  # when the camera last lost sight. Arms are compared within one view only
    after_gap: bool = False  # the dice changed while the camera could not see
    colours: tuple[int, ...] = ()  # of the usual dice and then of the odd one, where this view showed both
    maybe_sun: bool = False  # a 3 may be the Sun, since its colour did not tell
    asked: bool = False  # it has been shown as a question, so only a person can drop it
    unknown: tuple[UnknownFace, ...] = ()  # further dice. Nothing is decided until they have values

    @property
    def count(self) -> int:
        """Of the dice thrown, known or not."""
        return len(self.dice) + sum(face.thrown for face in self.unknown)


class Throw(Record, frozen=True):
    id: int
    dice: Dice
    hold: Dice = ()
    held_by: Decider = "person"
    sighting: Sighting | None = None
    typed_at: float = 0.0
    tapped: tuple[int, ...] = ()  # the places in `dice` of those that were held by tapping


class Turn(Record, frozen=True):
    id: int
    player: int
    throws: tuple[Throw, ...] = ()
    end: Literal["", "bank", "zonk", "skip"] = ""
    ended_by: Decider = "person"
    typed_points: int | None = None
    seated: bool = False  # a person said whose turn this is, so shifting seats stops here


class Player(Record, frozen=True):
    """Times are the numbers of turns on the sheet."""

    name: str
    joined: int = 0
    left: int | None = None
    away: tuple[tuple[int, int], ...] = ()  # earlier absences: when each began, and when they came back

    def present(self, turn: int) -> bool:
        seated = self.joined <= turn and (self.left is None or turn < self.left)
        return seated and not (self.away and any(left <= turn < back for left, back in self.away))


class Seating(Record, frozen=True):
    until: int  # the first turn that was played in another order
    seats: tuple[int, ...]


class Roster(Record, frozen=True):
    """Who is at the table. A player keeps their number when the seats change."""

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

    def is_ruled(self, turn: int) -> bool:
        return self.ruled_from is not None and self.ruled_from <= turn

    def renumbered(
        self, moved: Callable[[int], int], seats_moved: Callable[[int], int] | None = None
    ) -> "Roster":
        """Changes at the table are dated by turn numbers, which move as the sheet grows or shrinks."""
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
        ruled_from = self.ruled_from and moved(self.ruled_from)
        return replace(self, players=tuple(players), earlier=tuple(earlier), ruled_from=ruled_from)

    def seats_at(self, turn: int) -> tuple[int, ...]:
        return next((each.seats for each in self.earlier if turn < each.until), self.seats)

    def present(self, turn: int) -> list[int]:
        """In today's order of the seats."""
        return [player for player in self.seats if self.players[player].present(turn)]
