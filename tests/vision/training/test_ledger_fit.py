import msgspec
import numpy as np
import pytest
from click.testing import CliRunner

from tests.support.acted_games import acted_game
from tests.support.filmed_games import write_video
from tests.support.filmer import Filmer
from vision.synthetic.rehearsal.truth import Throw, Truth
from vision.throws.classifier import Weights, shipped_weights
from vision.training.__main__ import main
from vision.training.augmentation import augmented
from vision.training.ledger_examples import examples_in
from vision.training.ledger_fit import NothingToFit, fit_ledger, scripts
from vision.training.ledger_score import ledger_report


def labels(game, weights):
    return [(bool(each.throw), [die.thrown for die in each.dice]) for each in examples_in(game, weights)]


def test_a_die_is_labelled_by_where_it_lies():
    thrown = [sorted(dice) for throw, dice in labels(acted_game(), shipped_weights()) if throw]
    assert thrown == [[True] * 5, [False, True, True, True], [True] * 5, [True] * 5]


def test_augmentation_is_seeded_and_changes_no_throw():
    game = acted_game()
    first, again, other = (augmented(game, np.random.default_rng(seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert game == acted_game()
    for spoiled in (first, other):
        throws = [each.throw for each in examples_in(spoiled, shipped_weights()) if each.throw]
        assert {tuple(throw.values) for throw in throws} == {tuple(each.values) for each in game.truth.throws}


def test_the_fit_needs_no_shipped_weights_and_gives_the_same_ones_again(tmp_path, monkeypatch):
    monkeypatch.setattr("vision.throws.detector.shipped_weights", None)
    for run in ("first", "second"):
        fit_ledger([acted_game], tmp_path / run)
    [written] = {file.read_bytes() for file in tmp_path.glob("*/ledger.json")}
    weights = msgspec.json.decode(written, type=Weights)
    assert (weights.die.keys(), weights.throw.keys()) == (
        shipped_weights().die.keys(),
        shipped_weights().throw.keys(),
    )
    [counts, groups, *_] = ledger_report([acted_game()], weights)
    assert counts == "4 throws, of which 0 were never classified"
    assert "0 missed, 0 invented" in groups


def test_the_report_counts_what_credulous_weights_invent():
    die, throw = (dict.fromkeys(each, 1.0) for each in (shipped_weights().die, shipped_weights().throw))
    report = "\n".join(ledger_report([acted_game()], Weights(die, throw)))
    assert "0 missed, 1 invented" in report.split("dice that came with a throw")[1]


def test_games_in_which_nothing_was_seen_give_no_weights(tmp_path):
    game = acted_game()
    with pytest.raises(NothingToFit):
        fit_ledger([lambda: game._replace(observations=game.observations[:5])], tmp_path)
    assert not [*tmp_path.iterdir()]


def test_no_fit_sees_a_poured_cup():
    setups = [msgspec.to_builtins(script.setup) for script in scripts()]
    assert {setup.get("cup", setup.get("throw")) for setup in setups} == {"", "slam", "toss", "drop"}


def test_a_film_is_observed_once_and_scored_against_its_truth(tmp_path):
    film, command = (
        Filmer(2, fps=10, kind="white"),
        f"validate-ledger --folder {tmp_path} {tmp_path}/game.avi",
    )
    frames = [*film.wait(0.6), *film.throw([1, 2, 5]), *film.wait(1.6)]
    write_video(tmp_path / "game.avi", frames, 10, "MJPG")
    assert "game.json is not the truth of a game" in CliRunner().invoke(main, command).output
    throw = Throw(0.6, film.t - 1.6, film.t, [1, 2, 5], [tuple(map(float, die.place)) for die in film.loose])
    (tmp_path / "game.json").write_bytes(msgspec.json.encode(Truth({}, [], [throw])))
    assert "3 dice that came with a throw: 0 missed, 0 invented" in CliRunner().invoke(main, command).output
    [kept] = (tmp_path / "observations").iterdir()
    kept.write_text("[]")
    assert "1 throws, of which 1 were never classified" in CliRunner().invoke(main, command).output
