"""The last thing that was done, and the last that was undone, whether a move or a hit tap.

Moves and each player's hit taps have their own stacks. Their versions put them in one order.
"""

from typing import NamedTuple

from scorer.game.game import Game
from scorer.game.hits import Tap
from scorer.game.log import Undoable


class Deed(NamedTuple):
    """What one action did. "Bank, and one taken" has both parts."""

    move: Undoable | None
    tap: Tap | None

    @property
    def note(self) -> str:
        return " ".join(part.note for part in self if part)

    @property
    def version(self) -> int:
        return max(part.version for part in self if part)


def _latest(move: Undoable | None, tap: Tap | None, bank_is_at: int) -> Deed | None:
    """`bank_is_at` is how many versions after a tap the bank that went with it would stand."""
    if not (move and tap):
        return Deed(move, tap) if move or tap else None
    if tap.with_bank and move.version == tap.version + bank_is_at:
        return Deed(move, tap)
    return Deed(move, None) if move.version > tap.version else Deed(None, tap)


def last_done(game: Game) -> Deed | None:
    seated = game.hits.taps[: len(game.position.roster.players)]
    tap = max((taps.last for taps in seated if taps.last), key=lambda tap: tap.version, default=None)
    return _latest(game.undo, tap, -1)


def last_undone(game: Game) -> Deed | None:
    return _latest(game.redo, game.hits.undone.tap if game.hits.undone else None, 1)
