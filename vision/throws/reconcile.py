"""Lets the reader, which sees every pip, overrule the hand finder, which sees a thumbnail."""

import cv2
import numpy as np
from msgspec.structs import replace

from vision.arrays import Floats
from vision.throws.observation import Mask, Observation

_TOP_FACE = 0.6  # die widths from its centre
_ALL_DICE = 0.85  # the share of a "hand" that dice must account for. The rest is the gaps in a heap
_MOST_UNLIKE = 0.2  # of the picture, hands aside. Beyond it the camera has moved, and everything looks new


def _heaps(now: Observation) -> Floats:
    """The hands that are nothing but dice."""
    count, labels = cv2.connectedComponents(now.hands.cells)
    whole, dice = (
        np.bincount(part.ravel(), minlength=count) for part in (labels, labels[now.spots_of(now.dice)])
    )
    is_heap = dice > _ALL_DICE * whole
    is_heap[0] = False
    return np.asarray(is_heap[labels.astype(int)])


def reconciled(now: Observation, unlike_table: Floats) -> Observation:
    """A heap of dice is no hand, and a plain die where the table has changed is something new."""
    sure = [die for die in now.dice if die.plain]
    if not sure:
        return now
    hands, fresh = now.hands.cells > 0, now.fresh.cells > 0
    if np.count_nonzero(unlike_table & ~hands) > _MOST_UNLIKE * hands.size:
        return now
    if any(now.hands.bits) and any(now.to_hand(die) == 0 for die in sure):
        heaps = _heaps(now)
        hands, fresh = hands & ~heaps, fresh | heaps
    overlooked = [die for die in sure if not now.is_occupied(die)]
    fresh |= now.spots_of(overlooked, _TOP_FACE) & unlike_table & ~hands
    return replace(now, hands=Mask.of(hands), fresh=Mask.of(fresh))
