"""The last thing that was done, and the last that was undone, whether a move or an entry for hits.

Moves and each player's hits have their own stacks. Their versions put them in one order.
"""

from typing import NamedTuple

from scorer.game.game import Game
from scorer.game.hits import HitEntry
from scorer.game.log import Undoable


class Deed(NamedTuple):
    """What one action did. "Bank, and one taken" has both parts."""

    move: Undoable | None
    entry: HitEntry | None

    @property
    def note(self) -> str:
        return " ".join(part.note for part in self if part)

    @property
    def version(self) -> int:
        return max(part.version for part in self if part)


def _latest(move: Undoable | None, entry: HitEntry | None, bank_is_at: int) -> Deed | None:
    """Returns the later of the two, or both if one action made them.

    `bank_is_at` is how many versions after an entry the bank that went with it would stand.
    """
    if not (move and entry):
        return Deed(move, entry) if move or entry else None
    if entry.with_bank and move.version == entry.version + bank_is_at:
        return Deed(move, entry)
    return Deed(move, None) if move.version > entry.version else Deed(None, entry)


def last_done(game: Game) -> Deed | None:
    seated = game.hits.accounts[: len(game.position.roster.players)]
    entry = max(
        (account.last for account in seated if account.last), key=lambda entry: entry.version, default=None
    )
    return _latest(game.undo, entry, -1)


def last_undone(game: Game) -> Deed | None:
    return _latest(game.redo, game.hits.undone.entry if game.hits.undone else None, 1)
