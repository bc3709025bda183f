"""Which throws count for the camera, and which against it."""

from scorer.reports.camera_record import CameraFigures, camera_figures
from tests.support.playing import after, photographed, saw, start

WRITTEN_IN = {"type": "insert_roll", "turn": 0, "roll": 0, "dice": [2, 2, 2, 5, 5]}


def test_a_game_without_a_camera_has_no_record_whatever_is_written_in():
    assert camera_figures(after(start(), "22346", WRITTEN_IN).position) == CameraFigures(0, 0)


def test_a_throw_that_is_written_in_was_missed():
    assert camera_figures(after(saw(start(), "22346"), WRITTEN_IN).position) == CameraFigures(2, 1)


def test_a_throw_typed_between_photos_was_not_missed():
    game = photographed(after(photographed(start(), "22346", 1.0), "23346"), "23446", 500.0)
    assert camera_figures(game.position) == CameraFigures(2, 2)


def test_a_photo_while_the_camera_watches_is_not_also_a_miss():
    game = saw(photographed(saw(start(), "22346", at=1.0), "23346", 200.0), "23446", at=400.0)
    assert camera_figures(game.position) == CameraFigures(3, 3)


def test_dice_that_were_rightly_passed_over_do_not_count():
    game = saw(start(), "22346", "3", "23346")
    assert (len(game.position.rulings), camera_figures(game.position)) == (3, CameraFigures(2, 2))


def test_a_throw_that_a_late_die_completed_was_read_right():
    game = saw(saw(start(), "2346", at=1.0), "1|2346", at=4.0)
    assert camera_figures(game.position) == CameraFigures(1, 1)


def test_a_throw_that_was_only_guessed_was_missed():
    game = saw(start(), "22346", "234|11")
    assert camera_figures(game.position) == CameraFigures(3, 2)
