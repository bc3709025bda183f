import json

import cv2
import numpy as np
import pytest

from tests.support.samples import SAMPLES, VALUES, misread
from vision import load_image, read_dice
from vision.reader.reading import Doubt
from vision.runtime import WEIGHTS
from vision.synthetic.dice import dice_set
from vision.synthetic.scenes import render_scene
from vision.synthetic.solids import Lens

WHITE = load_image(SAMPLES / "01-white.jpg")


def scene(seed, tilt=15, pixels=45, count=4):
    rng = np.random.default_rng(seed)
    lens = Lens.over_table(384, 384, die_pixels=pixels, distance=25, tilt=np.radians(tilt))
    return render_scene(rng, 384, dice=dice_set(rng, count, "white"), lens=lens, accidents=False)


@pytest.mark.parametrize("name", VALUES)
def test_the_sample_images(name):
    assert read_dice(load_image(SAMPLES / name)).values == VALUES[name]


def test_faces_and_pips_are_located():
    errors = []
    for seed in range(6):
        rendered = scene(seed)
        for die in (die for die in read_dice(rendered.picture()).dice if not die.doubt):
            label = min(rendered.dice, key=lambda label: np.hypot(*(label["place"][:2] - (die.x, die.y))))
            assert (die.value, len(die.pips)) == (label["value"], label["value"])
            assert (die.x, die.y, die.size) == pytest.approx(label["place"], abs=0.15 * die.size)
            errors += [np.linalg.norm(label["pips"] - pip, axis=1).min() / die.size for pip in die.pips]
    assert len(errors) > 40
    assert max(errors) < 0.08


def at_20_pixels(picture, die):
    small = cv2.resize(picture, None, fx=20 / die.size, fy=20 / die.size, interpolation=cv2.INTER_AREA)
    return cv2.copyMakeBorder(small, 300, 300, 500, 500, cv2.BORDER_REPLICATE)


def at_48_megapixels(picture, _):
    return cv2.copyMakeBorder(cv2.resize(picture, (6000, 6000)), 0, 0, 0, 2000, cv2.BORDER_REPLICATE)


@pytest.fixture(scope="module")
def samples():
    """Each sample's picture, with one of its dice."""
    pictures = {name: load_image(SAMPLES / name) for name in VALUES}
    return {name: (picture, read_dice(picture).dice[0]) for name, picture in pictures.items()}


@pytest.mark.parametrize(("rescaled", "least_exact"), [(at_20_pixels, 9), (at_48_megapixels, 10)])
def test_how_many_samples_are_read_exactly_at_other_scales(samples, rescaled, least_exact):
    wrong = misread({name: read_dice(rescaled(*sample)).values for name, sample in samples.items()})
    assert len(samples) - len(wrong) >= least_exact, wrong


def test_a_die_that_fills_half_the_frame(samples):
    for name, (picture, die) in samples.items():
        close = cv2.getRectSubPix(picture, (int(2 * die.size),) * 2, (die.x, die.y))
        assert die.value in read_dice(cv2.resize(close, (900, 900))).values, name


def test_what_makes_a_reading_unsure():
    die = min(read_dice(WHITE).dice, key=lambda die: die.x)
    assert read_dice(WHITE).sure
    assert read_dice(WHITE[:, int(die.x - 0.25 * die.size) :]).doubt == Doubt.CUT_OFF
    tiny = cv2.resize(WHITE, None, fx=13 / die.size, fy=13 / die.size, interpolation=cv2.INTER_AREA)
    assert read_dice(tiny).doubt == Doubt.TOO_SMALL
    low = [read_dice(scene(seed, tilt=72).picture()) for seed in range(5)]
    assert not any(reading.sure for reading in low)
    assert Doubt.TOO_LOW in [reading.doubt for reading in low]


def test_a_die_under_a_finger_makes_the_reading_unsure():
    clear = read_dice(WHITE)
    assert (len(clear.dice), clear.sure) == (5, True)
    for die in clear.dice:
        finger = ((round(die.x + along * die.size), round(die.y)) for along in (0.45, 1.2))
        covered = cv2.line(WHITE.copy(), *finger, (110, 140, 200), round(0.7 * die.size), cv2.LINE_AA)
        assert not read_dice(covered).sure


def test_advice_names_the_cause():
    grain = np.random.default_rng(0).integers(12, size=WHITE.shape, dtype=np.uint8)
    doubts = [read_dice(load_image(SAMPLES / name) // 20 + grain).doubt for name in VALUES]
    assert Doubt.FAINT in doubts
    clutter = [read_dice(render_scene(np.random.default_rng([98, n]), dice=[]).picture()) for n in range(60)]
    assert not {Doubt.COCKED, Doubt.TOO_LOW} & {reading.doubt for reading in clutter}
    assert not any(
        read_dice(load_image(SAMPLES / name)).doubt == Doubt.FAINT
        for name in ("01-white.jpg", "12-coloured.jpg")
    )


def test_things_that_are_not_dice_stay_out():
    readings = [read_dice(render_scene(np.random.default_rng([99, n]), dice=[]).picture()) for n in range(40)]
    assert not any(reading.sure for reading in readings)
    assert sum(not reading.dice for reading in readings) >= 37


@pytest.mark.parametrize("shape", [(1, 1, 3), (2, 5000, 3), (480, 640, 3)])
def test_blank_pictures_of_any_shape(shape):
    assert read_dice(np.zeros(shape, np.uint8)).doubt == Doubt.NO_DICE


@pytest.mark.parametrize(
    ("shape", "kind"),
    [((50, 50), "f4"), ((50, 50, 3), "f4"), ((50, 50), "u1"), ((50, 50, 4), "u1"), ((0, 50, 3), "u1")],
)
def test_arrays_that_are_no_pictures_are_refused(shape, kind):
    with pytest.raises(ValueError, match="8-bit"):
        read_dice(np.zeros(shape, kind))


def test_the_weights_stay_small():
    assert 0 < sum(file.stat().st_size for file in WEIGHTS.iterdir()) < 5_000_000


def labelled(real, kind):
    rows = map(json.loads, (real / f"{kind}.jsonl").read_text().splitlines())
    return [(read_dice(load_image(real / row["file"])), row["values"]) for row in rows]


@pytest.mark.parametrize(
    ("kind", "exact", "sure"),
    [("photos", 0.98, 0.91), ("hard_photos", 0.92, 0.83), ("more_photos", 0.92, 0.6)],
)
def test_real_photos(real, kind, exact, sure):
    photos = labelled(real, kind)
    assert sum(reading.values == values for reading, values in photos) >= exact * len(photos)
    assert sum(reading.sure for reading, _ in photos) >= sure * len(photos)
    assert not any(reading.sure and reading.values != values for reading, values in photos)


def test_real_photos_without_dice(real):
    readings = [reading for reading, _ in labelled(real, "no_dice")]
    assert all(die.doubt for reading in readings for die in reading.dice)
    assert sum(not reading.dice for reading in readings) >= 0.88 * len(readings)
