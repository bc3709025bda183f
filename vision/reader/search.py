"""Searches a picture for faces.

The finder proposes places, and the face reader looks at each. Nothing is known of a photo, so it is searched
from coarse to fine until some faces are plain. Those give the table's plane, and it is then searched once
more at the scale that suits them, set upright if it slants. Footage knows its plane, and needs only
`propose` and `look`. Both networks have a second set of weights, for a plane that is seen from low.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from vision.images import Pyramid
from vision.reader.chances import POSSIBLE, Weights, chances_of
from vision.reader.context import Context, blobs_like_dice, context_of, tops_beside
from vision.reader.faces import Face, look_again, look_at
from vision.reader.finder import LARGEST, Proposal, Window, best_of, new_among, proposals_in
from vision.reader.inputs import SLANTED
from vision.reader.plane import Plane
from vision.runtime import Network

_COARSE_PIXELS, _MOST_PIXELS = 256 * 256, 1280 * 1280  # that the finder is shown at first, and at most
_USUAL_SIZE, _CLOSE_SIZE = 17.0, 27.0  # pixels that a die of known size is shrunk to, for the finder
_BEYOND_DOUBT = 0.97  # the chance of being read right, from which a face needs no further look
_USUAL_LOW = 0.83  # the sine of 56 degrees
_LEANING = 0.42  # the sine of 25 degrees. A low camera sees every face of a die more aslant
_SIDE_ON = 0.25  # the least slant of a plane that is fitted to sides, which seem flatter than they are
_FLAT = 0.3  # how far the lean of a flat face may be off its plane's
_ROUND_THE_DICE = 2.0  # die widths round the likely faces, that are searched again with each side up
_CLEARLY_MORE = 0.2  # dice that a low plane must find beyond those of one from above, to replace it
_ENOUGH_TO_TELL = 4  # likely faces that settle which way is up, if they all lie flat
_FIRST_SCALE = 0.5  # at most, since most dice are too large for the finder at their own size
_LARGEST_DIE = 0.6  # of the picture's shorter side. The coarsest scale must suit a die so large
_COARSER, _FINER = 3, 2.3  # ratios between scales, within the range of sizes that the finder is good at
_NEARLY_FINEST = 0.6  # of the finest scale, from which one more step would find nothing new


class Searcher:
    def __init__(self, networks: Callable[[str], Network], weights: Weights) -> None:
        """`networks` gives each by its name."""
        self._networks, self._weights = networks, weights

    def _network(self, name: str, plane: Plane | None = None) -> Network:
        """Returns the network of this name that suits the camera's height."""
        return self._networks(f"{name}_low" if plane and plane.low else name)

    def propose(
        self, pyramid: Pyramid, plane: Plane, window: Window | None = None, close: bool = False
    ) -> list[Proposal]:
        """Returns the proposals in the picture or a `window`, at the scale that suits dice on this plane.

        A `close` one is at a finer scale, which costs more and tells dice behind dice apart.
        """
        middle = complex(window[0] + window[2], window[1] + window[3]) / 2 if window else plane.middle.place
        due = plane.pose_at(middle)
        scale = min(_finest(pyramid), (_CLOSE_SIZE if close else _USUAL_SIZE) / due.size)
        return proposals_in(self._network("finder", plane), pyramid, scale, due.lean, window)

    def look(
        self, pyramid: Pyramid, proposals: Sequence[Proposal], plane: Plane | None, augmentation: int = 0
    ) -> list[Face]:
        """Returns one look at each proposal. Another `augmentation` cuts them out a little differently."""
        return look_at(self._network("faces", plane), pyramid, proposals, plane, augmentation)

    def search(self, pyramid: Pyramid) -> Context:
        """Returns every face that may be a die, in a picture of which nothing is known."""
        faces = self._coarse_to_fine(pyramid)
        context = context_of(faces)
        if not (plane := context.plane):
            return context
        if _may_be_turned(context, plane):
            plane = self._upright(pyramid, context, plane)
        if abs(plane.middle.lean) > SLANTED:  # looks that were not set upright can take a side for the top
            faces = self.look(pyramid, [face.proposal for face in context.candidates], plane)
        faces += self._further(
            pyramid, faces, self.propose(pyramid, plane) + tops_beside(faces, plane), plane
        )
        context = context_of(faces)
        if by_colour := self._further(pyramid, faces, blobs_like_dice(context, plane), plane):
            context = context_of(faces + by_colour)
        return context_of([self._settled(face, context) for face in context.candidates])

    def _further(
        self, pyramid: Pyramid, faces: list[Face], proposals: list[Proposal], plane: Plane | None = None
    ) -> list[Face]:
        """Returns a look at the best of these proposals, but for those that are plain `faces` already."""
        settled = [face.proposal for face in faces if face.plain]
        return self.look(pyramid, new_among(best_of(proposals), settled), plane)

    def _coarse_to_fine(self, pyramid: Pyramid) -> list[Face]:
        """Returns the faces found at the coarse scales, and at ever finer ones until pips are plain."""
        finder, scales = self._network("finder"), _coarse_scales(pyramid)
        proposals = [proposal for scale in scales for proposal in proposals_in(finder, pyramid, scale)]
        faces = self._further(pyramid, [], proposals)
        scale, finest = scales[0], _finest(pyramid)
        while scale < _NEARLY_FINEST * finest and not any(face.plain and not face.marked for face in faces):
            scale = min(finest, _FINER * scale)
            faces += self._further(pyramid, faces, proposals_in(finder, pyramid, scale))
        return faces

    def _upright(self, pyramid: Pyramid, context: Context, plane: Plane) -> Plane:
        """Returns the plane on which most faces lie flat: this one, or a low one with any side up."""
        places = np.array([(face.pose.place.real, face.pose.place.imag) for face in context.likely])
        reach = _ROUND_THE_DICE * plane.middle.size
        (left, top), (right, bottom) = places.min(axis=0) - reach, places.max(axis=0) + reach
        most = 0 if plane.low else _how_many(_lying_flat(context.candidates, plane)) + _CLEARLY_MORE
        for up in (-1j, -1, 1, 1j):
            guess = Plane(plane.middle._replace(lean=_USUAL_LOW * up))
            proposals = best_of(self.propose(pyramid, guess, (left, top, right, bottom)), most_weak=1)
            flat = _lying_flat(self.look(pyramid, proposals, guess), guess)
            if (count := _how_many(flat)) > most:
                most, plane = count, Plane.through([face.pose for face in flat if face.plain])
        return plane

    def _settled(self, face: Face, context: Context) -> Face:
        """Returns the face, with further looks if it may be a die and is not beyond doubt."""
        presence, top_chances = chances_of(face, context, self._weights)
        worth_it = presence > POSSIBLE and presence * top_chances.max() < _BEYOND_DOUBT
        return look_again(self._network("faces", context.plane), face, context.plane) if worth_it else face


def _lying_flat(faces: list[Face], plane: Plane) -> list[Face]:
    return [face for face in faces if abs(face.pose.lean - plane.pose_at(face.pose.place).lean) < _FLAT]


def _how_many(faces: list[Face]) -> float:
    """Counts the plain faces with pips, each by its chance of being a die."""
    return sum(face.top_chance * face.score for face in faces if face.plain and not face.marked)


def _may_be_turned(context: Context, plane: Plane) -> bool:
    """Do the likely faces leave open which way is up? A low camera on its side makes sides look like tops."""
    likely, lean = context.likely, plane.middle.lean
    if likely and abs(lean) > _SIDE_ON and -lean.imag < abs(lean.real):  # it leans sideways or down
        return True
    if not any(abs(face.pose.lean) > _LEANING for face in likely):
        return False
    return len(likely) < _ENOUGH_TO_TELL or _lying_flat(context.plain, plane) != likely


def _coarse_scales(pyramid: Pyramid) -> list[float]:
    """Returns the scales that are always searched, the finest first."""
    scales = [min(_FIRST_SCALE, math.sqrt(_COARSE_PIXELS / (pyramid.width * pyramid.height)))]
    while LARGEST / scales[-1] < _LARGEST_DIE * min(pyramid.width, pyramid.height):
        scales.append(scales[-1] / _COARSER)
    return scales


def _finest(pyramid: Pyramid) -> float:
    return min(1, math.sqrt(_MOST_PIXELS / (pyramid.width * pyramid.height)))
