"""Rehearsed games are played here without being filmed, which needs no OSMesa and takes a second or two."""

from itertools import combinations_with_replacement, pairwise

import pytest
from click.testing import CliRunner

from tests.support.recorded_games import RECORDED, recorded
from vision.sources.video import video_frames
from vision.synthetic.rehearsal.films import Script, check_filming, filmed
from vision.synthetic.rehearsal.points import points
from vision.synthetic.rehearsal.setups import CannotFilm
from vision.synthetic.rehearsal.truth import truth_of
from vision.training.__main__ import main


@pytest.fixture
def games():
    pytest.importorskip("mujoco", reason="MuJoCo comes with the train extra")
    from vision.synthetic.rehearsal import games

    return games


@pytest.mark.parametrize(
    ("rules", "dice", "worth"),
    [
        ("zonk", "115", 250),
        ("zonk", "1111", 2500),
        ("zonk", "2222", 0),
        ("zonk", "12345", 0),
        ("5000", "12345", 1500),
        ("5000", "1111", 1100),
        ("farkle", "111", 300),
        ("farkle", "22225", 1050),
        ("farkle", "223366", 1500),
        ("farkle", "222333", 2500),
    ],
)
def test_what_the_rendered_players_score(rules, dice, worth):
    assert points(rules, list(map(int, dice))) == worth


def test_of_the_throws_of_two_dice_only_ones_and_fives_can_both_be_held():
    pairs = combinations_with_replacement(range(1, 7), 2)
    assert [pair for pair in pairs if points("farkle", list(pair))] == [(1, 1), (1, 5), (5, 5)]


def test_twenty_nights_in_a_row_pair_every_tilt_with_every_room():
    setups = [Script("night", seed).setup for seed in range(7, 27)]
    assert len({(setup.tilt, setup.room) for setup in setups}) == 20


@pytest.mark.parametrize(("kind", "seed"), [("Night", 3), ("Film", 1)])
def test_a_seed_always_gives_the_same_game(games, kind, seed):
    first, second = (getattr(games, kind)(seed, {"turns": 2}).play() for _ in range(2))
    assert first == second
    assert [turn.player for turn in first.turns] == [0, 1]
    rolls = [roll for turn in first.turns for roll in turn.rolls]
    assert rolls == [throw.values for throw in first.throws[:-1]]
    times = [t for throw in first.throws for t in (throw.began_s, throw.rest_s, throw.until_s)]
    assert all(earlier < later for earlier, later in pairwise(times))


def test_the_truth_has_the_first_throw_where_the_reader_saw_it_in_that_seed_s_film(games):
    [throw] = games.Night(12, {"turns": 0}).play().throws
    observations = recorded(RECORDED / "night-12.json.xz").observations
    dice = [seen.dice for seen in observations if seen.t < throw.until_s - 0.1][-1]
    nearest = [min(dice, key=lambda die: abs(die.pose.place - complex(*at))) for at in throw.places]
    assert [die.value for die in nearest] == throw.values
    assert [(die.x, die.y) for die in nearest] == [pytest.approx(at, abs=5) for at in throw.places]


def test_filming_changes_no_game_and_is_done_once(games, tmp_path):
    script = Script("night", 3, {"turns": 0, "size": [160, 90], "fps": 5})
    try:
        check_filming([script], tmp_path)
    except CannotFilm as error:
        pytest.skip(str(error))
    [film] = filmed([script], tmp_path)
    game = games.Night(script.seed, script.settings)
    assert truth_of(film).throws == game.play().throws
    assert [frame.picture.shape for frame in video_frames(film)] == [(90, 160, 3)] * round(5 * game.stage.t)
    made = film.stat().st_mtime_ns
    assert [each.stat().st_mtime_ns for each in filmed([script], tmp_path)] == [made]


@pytest.mark.parametrize(
    ("setting", "words"),
    [("hold=juggle", "'juggle' - at `$.hold`"), ("tilt=low", "`$.tilt`"), ("colour=red", "field `colour`")],
)
def test_a_setting_that_makes_no_sense_is_named(setting, words, tmp_path):
    result = CliRunner().invoke(main, f"rehearse night {tmp_path} 0 --set rules=5000 --set {setting}")
    assert (result.exit_code, words in result.output) == (2, True)


def test_a_missing_program_is_named_before_anything_is_filmed(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    result = CliRunner().invoke(main, f"rehearse film {tmp_path}/films 0")
    assert (result.exit_code, "needs ffmpeg" in result.output, [*tmp_path.iterdir()]) == (1, True, [])
