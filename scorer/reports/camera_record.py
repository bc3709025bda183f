"""How often the camera was right, going by what people have done to its throws since."""

from dataclasses import dataclass

from scorer.game.position import Position
from scorer.game.records import Throw


@dataclass(frozen=True)
class CameraFigures:
    throws: int  # that it wrote down, and that it should have
    right: int

    def __add__(self, other: "CameraFigures") -> "CameraFigures":
        return CameraFigures(self.throws + other.throws, self.right + other.right)


def camera_read(position: Position, throw: Throw) -> tuple[int, ...] | None:
    """Returns the dice that the camera had for a throw.

    They are empty if it passed the throw over, and None if it never saw it.
    """
    if not (seen := position.sighting_of(throw)):
        return None
    return position.rulings[seen.id].dice if seen.id in position.rulings else seen.thrown


def _missed(position: Position, throws: list[Throw]) -> int:
    """Counts the throws that were guessed, written in afterwards, or typed while the camera was watching."""
    views = [
        seen.view if (seen := position.sighting_of(throw)) and not seen.photo else None for throw in throws
    ]
    if all(view is None for view in views):
        return 0
    missed, typed, last_view = 0, 0, None
    for throw, view in zip(throws, views, strict=True):
        if view is not None:
            missed, typed, last_view = missed + typed * (view == last_view), 0, view
        elif throw.was_unseen or (throw.seen is None and not throw.typed_at):
            missed += 1
        elif throw.seen is None:
            typed += 1
    return missed


def camera_figures(position: Position) -> CameraFigures:
    """Counts the camera's throws. One is wrong if it was corrected, missed, or struck out as no throw."""
    throws = [throw for turn in position.turns for throw in turn.throws]
    right = [read == throw.dice for throw in throws if (read := camera_read(position, throw)) is not None]
    on_sheet = {throw.seen for throw in throws}
    struck = sum(bool(ruling.dice) and id not in on_sheet for id, ruling in position.rulings.items())
    return CameraFigures(len(right) + struck + _missed(position, throws), sum(right))
