import pytest

from scorer.reports.fairness import Fairness, fairness
from scorer.reports.figures import camera_figures, player_figures
from tests.support.playing import after, fix, saw, start


def test_luck_is_kept_apart_from_skill():
    timid, sound = player_figures(after(start(), "11234", "bank", "11123", "bank").position)
    assert (timid.given_away, sound.given_away) == (pytest.approx(52.4, abs=0.1), 0)
    assert timid.luck - timid.given_away == pytest.approx(200 - 300.272, abs=0.01)
    assert sound.luck == pytest.approx(1000 - 300.272, abs=0.01)
    loser = player_figures(after(start(), "11123", "23").position)[0]
    assert (loser.biggest_loss, loser.zonk_rate, (loser + sound).best_turn) == (1000, 1, 1000)


def test_the_fairness_test():
    assert "Too few" in fairness(after(start(), "11111").position).verdict
    assert "look fair" in Fairness((22, 18, 20, 25, 17, 18)).verdict
    assert "Suspicious" in Fairness((50, 14, 14, 14, 14, 14)).verdict
    uneven = Fairness((120, 80, 110, 90, 100, 100))
    assert (uneven.chi_square, uneven.p_value) == (10, pytest.approx(0.0752352))


def test_the_cameras_record_counts_corrected_throws():
    game = after(saw(start(), "22346", "22346", "22346", "22346"), fix(0, 0, "23346"), "12346")
    record = camera_figures(game.position)
    assert (record.right, record.throws) == (3, 4)
