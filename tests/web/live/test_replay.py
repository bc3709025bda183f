"""Whole games, from a film or its recorded observations to the score sheet, with nobody correcting."""

import json
import lzma
from dataclasses import replace

import pytest

from scorer import FARKLE, FIVE_THOUSAND, WIMPOUT
from scorer.play.decisions import decide_sighting
from scorer.rules.presets import PRESETS
from tests.support.command import records
from tests.support.filmed_games import measure
from tests.support.playing import sighting, start
from tests.support.recorded_games import RECORDED, recorded
from tests.support.running import ROOT
from web.formats.state import turns_json
from web.live.replay import Replay


def played(turns):
    return [(turn["player"], [list(roll) for roll in turn["rolls"]], turn["points"]) for turn in turns]


@pytest.mark.parametrize(("seed", "tilt"), [(15, 0), (12, 40), (3, 52), (4, 60)])
def test_every_turn_is_right(seed, tilt):
    night = recorded(RECORDED / f"night-{seed}.json.xz")
    assert (night.setup["tilt"], len(night.turns) >= 7) == (tilt, True)
    game = start(PRESETS[night.setup["rules"]], "ABCDE"[: night.setup["seats"]])
    scored = turns_json(Replay(game).run(None, night.observations).position)
    assert played(scored)[:-1] == played(night.turns)  # a film ends with the first throw of one more turn


def test_a_minute_that_was_saved_before_dice_had_chances_replays_as_it_did(tmp_path):
    """It was saved from a render by the release of format 2, which also scored it."""
    saved = ROOT / "tests/fixtures/format-2"
    (minute := tmp_path / "minute.json").write_bytes(lzma.decompress((saved / "minute.json.xz").read_bytes()))
    [now] = records("replay", "--rules", "zonk", "--players", "Ann,Bo,Cy", minute)
    then = played(json.loads((saved / "minute-turns.json").read_text()))
    assert (played(now["turns"]), len(then) > 1) == (then, True)


@pytest.mark.parametrize(
    "rules", [replace(FARKLE, target=2000), replace(WIMPOUT, target=100)], ids=lambda r: r.name
)
def test_a_filmed_game_scores_itself(rules):
    tally = measure(1, rules)
    assert tally["turns"] > 3
    assert (tally["right"], tally["exact"], tally["questions"]) == (tally["turns"], 1, 0)


def test_a_short_filmed_game_needs_no_tap():
    tally = measure(1, replace(FIVE_THOUSAND, target=1500))
    assert tally["turns"] > 5
    assert (tally["right"], tally["exact"], tally["questions"]) == (tally["turns"], 1, 0)


def test_a_question_that_a_later_throw_decides_counts_as_settled():
    pad, counts = Replay(start()), []
    for at, dice in [(0, "1?22346"), (10, "5234")]:
        pad.write(decide_sighting(pad.game, sighting(dice, at=at), at), None)
        counts.append((len(pad.asked), pad.settled))
    assert counts == [(1, 0), (0, 1)]
