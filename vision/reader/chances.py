"""Calibrates the networks' outputs into chances that can be taken at their word.

A network is too sure of some faces and too timid about others, and sees each alone. So two small models
combine its output with other features. A logistic regression gives the chance that a face is a die's top at
all, which is called its presence. A conditional logit gives the chance of each thing that it may then show.
Their weights are `weights/chances.json`, whose keys are the features' names, and
`vision.training.chances_fit` fits them on rendered photos. What renders cannot teach is set here as
constants: how much located pips say on a real table, and what may be out of sight.
"""

import math
from typing import NamedTuple

import msgspec
import numpy as np

from vision.arrays import Floats
from vision.reader.colours import colours_apart
from vision.reader.context import Context, size_apart
from vision.reader.faces import Face
from vision.reader.outputs import MARKED, TOPS
from vision.reader.probability import LEAST_CHANCE, chance_of, log_odds_of, softmax

POSSIBLE = 0.03  # the chance of being a die, from which a face is worth another look
_SMALL, _GRAZING = 22.0, 0.88  # pixels, and the sine of 62 degrees: from here on, pips start to merge
_KNOWN_MARK_ODDS = 20.0  # a factor on a face's odds of being marked, once the mark reader knows its mark
# The chance that a pip is out of sight: two points of a measure, and the chance at each.
_BY_MARGIN = (0.0, 0.45), (0.7, 0.0)  # die widths from the picture's edge, which then cuts off the pips
_BY_COVER = (0.3, 1.0), (0.0, 0.4)  # the face reader's chance that something lies over it
_BY_SIZE = (10, 18), (0.4, 0.0)  # pixels. Dice beside it may not be found at all
_BY_TILT = (0.92, 0.97), (0.0, 0.4)  # sines of 67 and 76 degrees
_ANY_PIPS = np.not_equal(TOPS, MARKED) / 6
_SPREAD = 0.3  # brings squared differences of size and lean to the scale of the other features
_MOST_LOOKALIKES = 15  # that a rendered photo has. The fit knows nothing of more
_LOOKALIKE = 0.3  # the face reader's chance, from which a face that is not plain counts as a whole one
# Renders are full of spots that are no pips, on purpose, and the networks know rendered dice better than real
# ones. So on a real table a legal pattern of pips says more than a fit on renders finds: by these log odds.
_REAL_PIPS_LOG_ODDS = 2.0


class PresenceFeatures(NamedTuple):
    """The signs that a face is the top of a die. One that needs other dice is 0 without them."""

    bias: float
    top: float  # the face reader's log odds
    found: float  # the finder's log odds
    pips_agree: float
    marked: float
    in_company: float  # plain dice lie beside it
    other_size: float
    other_colour: float
    other_lean: float
    mark_among_pips: float
    lookalikes: float  # things that came close to being dice
    twins_of_a_mark: float  # lookalikes of its own colour, as tiles and tokens have


class ValueFeatures(NamedTuple):
    """The signs that a top face shows one thing. The last three temper the first where a look is poor."""

    read: float  # the log of the face reader's chance
    pips_show_it: float
    mark: float
    mark_among_marks: float
    read_when_small: float
    read_when_grazing: float
    read_when_hidden: float


class Weights(msgspec.Struct, frozen=True):
    """The weights of each model, by the feature's name."""

    die: dict[str, float]
    value: dict[str, float]


def _among_marks(face: Face, context: Context) -> bool:
    """Do most of the other likely dice have no pips?"""
    others = [other for other in context.likely if other is not face]
    return 2 * sum(other.marked for other in others) > len(others)


def presence_features(face: Face, context: Context) -> PresenceFeatures:
    others = [other for other in context.plain if other is not face]
    due = context.plane.pose_at(face.pose.place) if context.plane else face.pose
    colour = min(2, min((colours_apart(face.colour, other.colour) for other in others), default=0))
    lookalikes = {
        other: min(1, other.top_chance / _LOOKALIKE) for other in context.lookalikes if other is not face
    }
    twins = (count for other, count in lookalikes.items() if colours_apart(face.colour, other.colour) < 1)
    return PresenceFeatures(
        bias=1,
        top=log_odds_of(face.top_chance),
        found=log_odds_of(face.score),
        pips_agree=face.pips_agree and not face.marked,
        marked=face.marked,
        in_company=bool(others),
        other_size=size_apart(face, due.size) ** 2 / _SPREAD,
        other_colour=colour,
        other_lean=abs(face.pose.lean - due.lean) ** 2 / _SPREAD,
        mark_among_pips=face.marked and any(not other.marked for other in others),
        lookalikes=math.log1p(min(_MOST_LOOKALIKES, sum(lookalikes.values()))),
        twins_of_a_mark=face.marked and math.log1p(sum(twins)),
    )


def value_features(face: Face, context: Context) -> list[ValueFeatures]:
    """Returns the features of each of `TOPS`, in that order."""
    poor = (
        max(0, 1 - face.pose.size / _SMALL),
        max(0, min(1, abs(face.pose.lean)) - _GRAZING) / (1 - _GRAZING),
        face.hidden_chance,
    )
    of_a_mark = 1, _among_marks(face, context)
    reads = {shown: math.log(face.class_chances[shown] / face.top_chance + LEAST_CHANCE) for shown in TOPS}
    return [
        ValueFeatures(
            read,
            face.pips_show == shown,
            *(of_a_mark if shown == MARKED else (0, 0)),
            *(read * each for each in poor),
        )
        for shown, read in reads.items()
    ]


def _chance_unseen(face: Face) -> float:
    """Returns the chance that a pip is out of sight, in cases for which there are no renders to fit on."""
    size, tilt = face.pose.size, abs(face.pose.lean)
    return max(
        float(np.interp(face.margin, *_BY_MARGIN)),
        float(np.interp(face.hidden_chance, *_BY_COVER)),
        float(np.interp(size, *_BY_SIZE)),
        float(np.interp(tilt, *_BY_TILT)),
    )


def chances_of(face: Face, context: Context, weights: Weights) -> tuple[float, Floats]:
    """Returns the chance that a face is a die's top, and then the chance of each of `TOPS`."""
    features = presence_features(face, context)
    log_odds = np.dot(features, [weights.die[name] for name in PresenceFeatures._fields])
    # One spot is no pattern, and from a low camera a die's sides have legal patterns too.
    from_above = not (context.plane and context.plane.low)
    if face.pips_show == face.shows and from_above and (face.shows > 1 or features.other_colour < 1):
        log_odds += _REAL_PIPS_LOG_ODDS if features.in_company else _REAL_PIPS_LOG_ODDS / 2
    logits = np.array(value_features(face, context)) @ [weights.value[name] for name in ValueFeatures._fields]
    logits += _REAL_PIPS_LOG_ODDS * np.equal(TOPS, face.pips_show)
    unseen = _chance_unseen(face)
    return chance_of(float(log_odds)), (1 - unseen) * softmax(logits[None])[0] + unseen * _ANY_PIPS


def with_its_mark_known(presence: float, top_chances: Floats) -> tuple[float, Floats]:
    """Returns `chances_of` a face anew, once it turns out to bear a plain numeral or a taught mark."""
    raised = top_chances * np.where(np.equal(TOPS, MARKED), _KNOWN_MARK_ODDS, 1)
    die = presence * float(raised.sum())
    return die / (die + 1 - presence), raised / raised.sum()
