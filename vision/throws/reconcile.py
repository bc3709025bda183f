"""Lets the reader, which sees every pip, overrule the hand finder, which sees a thumbnail."""

import cv2
import numpy as np
from msgspec.structs import replace

from vision.arrays import Floats
from vision.throws.observation import Mask, Observation

_TOP_FACE = 0.6  # die widths from its centre
_ALL_DICE = 0.85  # the share of a "hand" that dice must account for. The rest is the gaps in a heap
_MOST_DIFFERING = 0.2  # of the picture, hands aside. Beyond it the camera has moved, and everything looks new


def _heaps(now: Observation) -> Floats:
    """Returns the cells of those pieces of the hand mask that are nothing but dice."""
    count, labels = cv2.connectedComponents(now.hands.cells)
    whole, dice = (
        np.bincount(part.ravel(), minlength=count) for part in (labels, labels[now.spots_of(now.dice)])
    )
    is_heap = dice > _ALL_DICE * whole
    is_heap[0] = False
    return np.asarray(is_heap[labels.astype(int)])


def reconciled(now: Observation, differs: Floats) -> Observation:
    """Returns the observation with its masks put right by its plain dice.

    A heap of dice is no hand. A plain die is foreground, where the picture `differs` from the background
    model.
    """
    sure = [die for die in now.dice if die.plain]
    if not sure:
        return now
    hands, foreground = now.hands.cells > 0, now.foreground.cells > 0
    if np.count_nonzero(differs & ~hands) > _MOST_DIFFERING * hands.size:
        return now
    if now.hands.any() and any(now.to_hand(die) == 0 for die in sure):
        heaps = _heaps(now)
        hands, foreground = hands & ~heaps, foreground | heaps
    overlooked = [die for die in sure if not now.is_occupied(die)]
    foreground |= now.spots_of(overlooked, _TOP_FACE) & differs & ~hands
    return replace(now, hands=Mask.of(hands), foreground=Mask.of(foreground))
