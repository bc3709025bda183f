"""From faces to dice: their context, chances and doubts. The faces are made up, so no network runs."""

from dataclasses import replace
from functools import cache

import msgspec
import numpy as np
import pytest

from vision.images import Pyramid
from vision.reader.chances import PresenceFeatures, ValueFeatures, Weights, chances_of, presence_features
from vision.reader.context import blobs_like_dice, context_of, tops_beside
from vision.reader.doubts import likeliest_cause
from vision.reader.faces import Face
from vision.reader.judging import judged
from vision.reader.marks import Mark
from vision.reader.outputs import MARKED, NO_DIE, TOPS
from vision.reader.plane import Plane, Pose
from vision.reader.reading import UNKNOWN, VALUES, Doubt
from vision.runtime import WEIGHTS

SHIPPED = msgspec.json.decode((WEIGHTS / "chances.json").read_bytes(), type=Weights)
SIZE, WHITE, RED = 40, (220, 220, 220), (30, 30, 200)
PIPS = {1: [0], 2: [1 + 1j, -1 - 1j], 4: [1 + 1j, 1 - 1j, -1 + 1j, -1 - 1j], MARKED: []}  # in quarter widths


@cache
def all_of(colour):
    return Pyramid(np.full((4 * SIZE, 16 * SIZE, 3), colour, np.uint8))


def face(x, shows=4, top=0.999, *, size=SIZE, lean=0, pips=None, colour=WHITE, or_a_mark=0, hidden=0):
    """It lies `x` die widths along a row. Of its chance of being a `top`, a share is `or_a_mark`."""
    chances, place = np.zeros(9), complex(x * SIZE, 2 * SIZE)
    chances[[NO_DIE, MARKED]] = 1 - top, top * or_a_mark
    chances[shows] = top * (1 - or_a_mark)
    spots = place + size / 4 * np.array(PIPS[shows] if pips is None else pips, complex)
    pose = Pose(place, size, lean)
    return Face(0.9, pose, chances.tolist(), hidden, spots.view(float).reshape(-1, 2), all_of(colour))


def places(faces):
    return sorted(each.pose.place.real / SIZE for each in faces)


@pytest.mark.parametrize(
    ("seen", "plain"),
    [
        (face(2), True),
        (face(2, MARKED), True),
        (face(2, top=0.8), False),
        (face(2, pips=PIPS[2]), False),
        (face(2, pips=[1 + 1j, 1 - 1j, -1 + 1j, -0.1j]), False),
        (face(2, 1, pips=[1]), False),
    ],
    ids=["a four", "an emblem", "faint", "too few pips", "pips that face no other", "a spot off the centre"],
)
def test_a_face_is_plain_if_the_network_is_confident_and_its_pips_bear_that_out(seen, plain):
    assert seen.plain == plain


@pytest.mark.parametrize(
    ("faces", "plain", "lookalikes"),
    [
        ([face(2), face(4), face(8, size=120)], [2, 4], []),  # a board with four counters
        ([face(2), *(face(x, MARKED, size=14) for x in (4, 5, 6))], [2], []),  # lettered tiles
        ([face(2), *(face(x, top=0.85, size=14) for x in (4, 5, 6))], [2], []),  # a pattern
        ([face(2, MARKED), face(4, MARKED), face(6, top=0.8)], [2, 4], []),
        ([face(2, MARKED), *(face(4 + x, top=0.45, size=14) for x in range(9))], [2], []),
        ([face(2), face(4, top=0.8), face(6, top=0.3), face(8, top=0.8, colour=RED)], [2], [6, 8]),
        ([face(2, MARKED), face(4, top=0.8, colour=RED)], [2], []),  # emblems come in any colour
        ([face(2), face(2.85, top=0.3)], [2], []),  # its own side
    ],
)
def test_the_table_s_set_and_what_only_looks_like_it(faces, plain, lookalikes):
    context = context_of(faces)
    assert (places(context.plain), places(context.lookalikes)) == (plain, lookalikes)
    assert {each.pose.size for each in context.candidates} == {context.plane.middle.size} == {SIZE}


def test_a_plane_that_is_known_is_kept_and_a_faint_face_on_it_is_not_likely():
    plane = Plane(Pose(0, 30, 0.2j))
    context = context_of([face(2), face(4, top=0.3)], plane)
    assert (context.plane, places(context.candidates), places(context.likely)) == (plane, [2, 4], [2])


def test_a_top_is_looked_for_above_a_face_that_leans_like_a_side():
    top, side = face(2, lean=-0.7j), face(4, lean=0.7j)
    [proposal] = tops_beside([top, side], Plane(top.pose))
    assert 0.5 < (side.pose.place - proposal.place).imag / SIZE < 1
    assert proposal.place.real == side.pose.place.real


@pytest.mark.parametrize(
    ("blobs", "found"),
    [({5: 32}, [5]), ({5: 12, 8: 72}, []), (dict.fromkeys((5, 7, 9, 11), 32), [])],
    ids=["a die under a finger", "a crumb and a plate", "a checked cloth"],
)
def test_a_blob_of_the_set_s_colour_and_size_is_looked_at(blobs, found):
    picture = np.zeros_like(all_of(WHITE).picture)
    for x, side in {2: SIZE, **blobs}.items():
        picture[2 * SIZE - side // 2 :][:side, x * SIZE - side // 2 :][:, :side] = WHITE
    context = context_of([replace(face(2), pyramid=Pyramid(picture))])
    assert [round(each.place.real / SIZE) for each in blobs_like_dice(context, context.plane)] == found


@pytest.mark.parametrize(
    ("faces", "signs"),
    [
        ([face(2)], {"pips_agree"}),  # it is no company for itself
        ([face(2, top=0.3, pips=[])], set()),  # nor its own lookalike
        ([face(2, size=30), face(4), face(6)], {"pips_agree", "in_company", "other_size"}),
        ([face(2, MARKED), face(4)], {"marked", "in_company", "mark_among_pips"}),
        ([face(2, MARKED), face(4, MARKED)], {"marked", "in_company"}),
        ([face(2, MARKED), face(4, top=0.3)], {"marked", "lookalikes", "twins_of_a_mark"}),
        ([face(2, MARKED), face(4, top=0.3, colour=RED)], {"marked", "lookalikes"}),
        ([face(2), face(4, top=0.3)], {"pips_agree", "lookalikes"}),
    ],
)
def test_the_signs_that_the_first_of_these_faces_is_a_die(faces, signs):
    features = presence_features(faces[0], context_of(faces))._asdict()
    assert {name for name, sign in features.items() if sign} - {"bias", "top", "found"} == signs


def unfitted(*faces, **value_weights):
    """The first face's chances when every fitted weight is 0, but for those that are given."""
    die, value = (dict.fromkeys(features._fields, 0) for features in (PresenceFeatures, ValueFeatures))
    return chances_of(faces[0], context_of(list(faces)), Weights(die, value | value_weights))


@pytest.mark.parametrize(
    ("faces", "counts"),
    [
        ([face(2), face(4, colour=RED)], True),
        ([face(2, 1), face(4)], True),
        ([face(2, 1), face(4, colour=RED)], False),  # one spot is no pattern
        ([face(2, lean=-0.8j)], False),  # from so low, sides have patterns too
    ],
)
def test_a_legal_pattern_of_pips_speaks_for_a_die_and_for_its_value(faces, counts):
    presence, top_chances = unfitted(*faces)
    assert (presence > 0.5) == counts
    assert top_chances[TOPS.index(faces[0].shows)] > 0.5


def test_a_legal_pattern_says_more_beside_other_dice():
    assert unfitted(face(2), face(4))[0] > unfitted(face(2))[0]


def test_a_face_is_likelier_to_be_marked_if_most_of_the_others_are():
    def chance_of_a_mark(*others):
        return unfitted(face(2, MARKED), *others, mark_among_marks=3)[1][-1]

    assert chance_of_a_mark(face(4, MARKED)) > 0.5 > chance_of_a_mark(face(4, MARKED), face(6))


def glaring(seen):
    picture = seen.pyramid.picture.copy()
    picture[2 * SIZE :][:5] = 255
    return replace(seen, pyramid=Pyramid(picture))


@pytest.mark.parametrize(
    ("seen", "presence", "cause"),
    [
        (face(0.4, colour=(40, 40, 40)), 1, Doubt.CUT_OFF),  # in each row, the next cause holds too
        (face(2, colour=(40, 40, 40), size=15), 1, Doubt.FAINT),
        (face(2, size=15), 0.8, Doubt.TOO_SMALL),
        (face(2, hidden=0.9), 0.8, Doubt.CLUTTER),
        (face(2, hidden=0.9, lean=-0.95j), 1, Doubt.HIDDEN),
        (face(2, MARKED, lean=-0.95j), 1, Doubt.TOO_LOW),
        (face(2, MARKED), 1, Doubt.UNFAMILIAR),
        (glaring(face(2)), 1, Doubt.UNSURE),
        (glaring(face(2, pips=PIPS[2])), 1, Doubt.GLARE),
        (face(2, pips=PIPS[2]), 1, Doubt.UNCLEAR),
        (face(2, pips=PIPS[2], colour=(255, 255, 255)), 1, Doubt.UNCLEAR),  # a white die is no glare
    ],
)
def test_the_cause_that_is_named_for_an_unsure_die(seen, presence, cause):
    assert likeliest_cause(seen, presence) == cause


def mark(chances, numeral=True):
    return Mark(tuple(float(chances.get(value, 0)) for value in VALUES), numeral)


def read(faces, *marks):
    """The reading, and its dice from left to right. The mark reader gives these `marks`, and no more."""
    context, left = context_of(faces), list(marks)
    reading, _ = judged(replace(context, candidates=faces), SHIPPED, lambda crop: left.pop(0))
    assert not left
    return reading, sorted(reading.found, key=lambda die: die.x)


@pytest.mark.parametrize(
    ("last", "doubt"),
    [(face(8, lean=0.1), None), (face(8, lean=0.5j), Doubt.COCKED), (face(8, top=0.88, lean=0.5j), None)],
    ids=["flat", "cocked", "too faint to tell"],
)
def test_a_die_that_leans_unlike_the_rest_is_cocked(last, doubt):
    _, dice = read([face(2), face(4), face(6), last])
    assert [die.doubt for die in dice] == [None, None, None, doubt]
    assert dice[-1].lean == pytest.approx((0, 0), abs=0.09)  # it is the table's


@pytest.mark.parametrize(
    ("top", "count", "stray", "worth_a_look"),
    [(0.9, 2, False, 2), (0.06, 1, True, 2), (0.006, 1, False, 2), (0.001, 1, False, 1)],
    ids=["a die", "perhaps one", "hardly one", "none"],
)
def test_what_just_might_be_a_die_only_makes_the_reading_unsure(top, count, stray, worth_a_look):
    reading, again = judged(context_of([face(2), face(4, top=top, pips=[])]), SHIPPED, None)
    assert (len(reading.dice), reading.stray, len(again)) == (count, stray, worth_a_look)


def test_a_face_whose_value_is_a_mere_guess_is_not_counted():
    blur = replace(face(4, pips=[]), class_chances=[0.01, *[0.165] * 6, 0, 0])
    reading, _ = read([face(2), blur])
    assert (reading.values, reading.doubt) == ([4], Doubt.STRAY)


@pytest.mark.parametrize(
    ("seen", "value", "pips", "has_crop"),
    [
        (face(2, or_a_mark=0.45), 4, 4, False),
        (face(2, or_a_mark=0.45, pips=[1, 1j, 2]), 4, 3, True),  # it may yet be taught
        (face(2, MARKED, pips=[1, 1j, 2]), UNKNOWN, 0, True),
    ],
    ids=["sure pips", "unsure pips", "an emblem"],
)
def test_a_die_keeps_its_pips_if_it_has_any_and_its_crop_unless_it_surely_has(seen, value, pips, has_crop):
    _, [die] = read([seen], mark({UNKNOWN: 1}))
    assert (die.value, len(die.pips), bool(die.crop)) == (value, pips, has_crop)


def test_an_unsure_die_is_given_its_cause():
    assert read([face(2, hidden=0.9)])[0].doubt == Doubt.HIDDEN


NUMERAL, TAUGHT, EMBLEM = mark({5: 1}), mark({5: 1}, numeral=False), mark({UNKNOWN: 1})
NEARLY = mark({3: 0.8, UNKNOWN: 0.2})


@pytest.mark.parametrize(
    ("first", "others", "sure"),
    [
        (NUMERAL, [], True),
        (NUMERAL, ["pips"], False),  # it may be an emblem, such as a sword
        (TAUGHT, ["pips"], True),
        (NEARLY, [], False),
        (NEARLY, [NUMERAL], True),  # among numerals it hardly is
        (NEARLY, [TAUGHT], False),
        (NEARLY, [EMBLEM], False),
        (NEARLY, [NUMERAL, EMBLEM], False),
    ],
)
def test_the_other_dice_say_whether_a_numeral_is_to_be_trusted(first, others, sure):
    faces = [face(2 * n, 4 if each == "pips" else MARKED) for n, each in enumerate([first, *others], 1)]
    _, [die, *_] = read(faces, first, *(each for each in others if each != "pips"))
    assert (die.value, die.doubt) == (first.value, None if sure else Doubt.UNFAMILIAR)
    assert sum(die.chances) == pytest.approx(1)


def test_a_known_mark_makes_a_face_likelier_to_be_a_die():
    (_, [known]), (_, [unknown]) = (read([face(2, MARKED, top=0.3)], each) for each in (TAUGHT, EMBLEM))
    assert known.presence > 0.9 > unknown.presence


def test_the_mark_of_what_is_hardly_a_die_is_not_read():
    assert read([face(2, MARKED, top=0.005)])[0].found == ()
