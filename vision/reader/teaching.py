"""Works out, from a photo and the values that it shows, what each face without pips is worth.

The values that the pips account for are struck off. The other faces are grouped by similarity, and the spare
values are shared among the groups, if only one way of doing so fits best.
"""

from collections import Counter
from collections.abc import Sequence
from itertools import product

from vision.arrays import Picture
from vision.reader.marks import SAME_FACE, MarkReader, TaughtFace
from vision.reader.reader import Reader
from vision.reader.reading import Die

_DICE_A_SLIP = 6  # in a photo of many dice, one in so many may be missed or misread
_MOST_NEW_FACES = 6  # as many as a die has. Every way of giving them values is tried
_MOST_EXAMPLES = 4  # of one face, from one photo
_THE_VERY_FACE = 0.85  # a similarity that two faces of one set all but never reach


class CannotTeach(ValueError):
    """A photo and its values do not say what each face is worth. The message says why."""


def _alike(marks: MarkReader, dice: list[Die]) -> list[list[Die]]:
    """Groups the dice that show the same face. A die that is like two groups joins them."""
    groups: list[list[Die]] = []
    for die in dice:
        joined = [
            group
            for group in groups
            if any(marks.similarity(die.crop, other.crop) > SAME_FACE for other in group)
        ]
        groups = [group for group in groups if group not in joined]
        groups.append([*(other for group in joined for other in group), die])
    return groups


def _worth(groups: list[list[Die]], spare: Counter[int]) -> tuple[int, ...]:
    """Returns each group's value, in the one way of sharing out the `spare` ones that suits most dice."""

    def suited(values: tuple[int, ...]) -> int:
        given = Counter(value for value, group in zip(values, groups, strict=True) for _ in group)
        return (given & spare).total()

    possible = product(spare, repeat=len(groups)) if len(groups) <= _MOST_NEW_FACES else ()
    ways = sorted(possible, key=suited, reverse=True)
    if not ways or (ways[1:] and suited(ways[0]) == suited(ways[1])):
        raise CannotTeach(
            "I cannot tell which face is which. Show one new face in each photo, with or without pips."
        )
    return ways[0]


def with_taught(
    marks: MarkReader, taught: Sequence[TaughtFace], new: Sequence[TaughtFace]
) -> list[TaughtFace]:
    """Returns the old faces and the new. One that is taught again with another value loses its old one."""

    def replaces(face: TaughtFace, old: TaughtFace) -> bool:
        return old.value != face.value and marks.similarity(old.crop, face.crop) > _THE_VERY_FACE

    return [*(old for old in taught if not any(replaces(face, old) for face in new)), *new]


def learned_from(reader: Reader, photo: Picture, values: Sequence[int]) -> list[TaughtFace]:
    """Returns the faces that `reader` should be taught, or raises `CannotTeach`.

    `values` are those of all the dice in the photo, in any order.
    """
    found, slips = reader.read(photo).found, len(values) // _DICE_A_SLIP
    if abs(len(found) - len(values)) > slips:
        raise CannotTeach(f"I find {len(found)} dice in the photo, and the values are for {len(values)}.")
    spare = Counter(values) - Counter(die.value for die in found if not die.crop)
    new = []
    for die in (die for die in found if die.crop):
        if spare[die.value] and (die.pips or not die.doubt):
            spare -= Counter([die.value])
        else:
            new.append(die)
    if abs(spare.total() - len(new)) > slips or (new and not spare):
        pips = "-".join(str(die.value) for die in found if not die.crop)
        raise CannotTeach(f"The values do not fit the photo, where I read the pips as {pips}.")
    if not new:
        return []
    groups = _alike(reader.marks, new)
    return [
        TaughtFace(value, die.crop)
        for value, group in zip(_worth(groups, spare), groups, strict=True)
        for die in group[:_MOST_EXAMPLES]
    ]
