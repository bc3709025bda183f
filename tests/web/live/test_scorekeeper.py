"""From plain observations to the score sheet."""

import json
from types import SimpleNamespace

import numpy as np
import pytest

from tests.support.command import records
from tests.support.playing import piggybacking, start, thrown, totals
from tests.support.tabletop import Tabletop
from vision import load_image
from vision.reader.reading import Reading
from vision.sources.camera import Frame
from vision.throws.detector import ThrowDetector
from web.formats.minutes import minute_file
from web.formats.state import turns_json
from web.live.replay import Replay
from web.live.scorekeeper import Scorekeeper


def scored(table, players=("Ann", "Bo"), questions=0):
    pad = Replay(start(players=players))
    Scorekeeper(None, pad).watch(pad.clocked(table.observations))
    assert len(pad.asked) == questions
    return pad.game


def a_clear():
    return Tabletop().wait(0.6).toss("22255").wait()


@pytest.mark.parametrize(("seat", "scores", "stake"), [("south", [0, 0], 300), ("north", [300, 0], 0)])
def test_who_throws_after_a_clear_settles_whether_it_was_banked(seat, scores, stake):
    game = scored(a_clear().sit(seat).pick_up().toss("12346").wait())
    assert (totals(game), game.position.stake, game.position.questions) == (scores, stake, {})


def test_the_turn_is_banked_and_the_hit_due_when_the_next_player_takes_the_dice():
    game = scored(Tabletop().wait(0.6).toss("11123").wait().sit("north").pick_up())
    assert (totals(game), game.hits_owed(0), game.position.current) == ([1000, 0], 1, 1)


def test_dice_that_are_handed_back_take_the_bank_back():
    table = Tabletop().wait(0.6).toss("11123").wait().sit("north").pick_up().sit("south").toss("15").wait()
    game = scored(table, questions=1)  # no arm was seen, so Bo may only have toyed with two of them
    assert (totals(game), game.position.current, game.position.bankable) == ([0, 0], 0, 1150)
    assert "Ann had not banked" in game.last.note


def test_one_person_can_throw_for_everybody():
    table = Tabletop().wait(0.6)
    for values in ("11234", "52346", "22255", "12346", "22346", "55234", "22346"):
        table.toss(values).wait().pick_up()
    game = scored(table, ("Ann", "Bo", "Cy"))
    assert (totals(game), game.position.questions) == ([200, 150, 400], {})


def test_a_game_with_piggybacking_is_scored_hands_free():
    table = Tabletop(fps=10).wait(0.6).toss("444123").wait().set_aside("4441").withdraw()
    table.sit("west").pick_up("23").toss("53").wait()  # Bo takes over, beside Ann's held dice
    table.sit("north").pick_up().toss("112346").wait()  # Cy declines
    table.set_aside("11").withdraw().pick_up("2346").toss("5236").wait()  # and holds, and throws on
    table.sit("south").pick_up("236").toss("246").wait()  # Ann takes over, and farkles
    pad = Replay(piggybacking(piggyback_penalty=100))
    Scorekeeper(None, pad).watch(pad.clocked(table.observations))
    assert turns_json(pad.position) == [
        {"player": 0, "rolls": [(1, 2, 3, 4, 4, 4)], "points": 500},
        {"player": 1, "rolls": [(3, 5)], "points": 550, "taken_over": 500},
        {"player": 2, "rolls": [(1, 1, 2, 3, 4, 6), (2, 3, 5, 6)], "points": 250},
        {"player": 0, "rolls": [(2, 4, 6)], "points": 0, "penalty": 100, "taken_over": 250},
    ]
    assert (totals(pad.game), pad.asked) == ([400, 550, 250], [])


def test_a_saved_minute_replays_as_it_was_scored(tmp_path):
    table = a_clear().sit("north").pick_up().toss("22346").wait()
    (tmp_path / "minute.json").write_bytes(minute_file(table.observations))
    [result] = records("replay", "--rules", "zonk", "--players", "Ann,Bo", tmp_path / "minute.json")
    assert result["turns"] == json.loads(json.dumps(turns_json(scored(table).position)))
    assert len(result["turns"]) == 2


def test_only_the_last_minute_is_kept():
    keeper = Scorekeeper(None, Replay(start()))
    keeper.watch(Tabletop(fps=5).wait(100).observations)
    assert keeper.minute[-1].t - keeper.minute[0].t == pytest.approx(60, abs=0.3)


def test_the_minute_does_not_grow_for_ever_if_the_clock_stands_still(monkeypatch):
    monkeypatch.setattr("web.live.scorekeeper._MOST_OBSERVATIONS", 3)
    (keeper := Scorekeeper(None, Replay(start()))).watch(Tabletop().wait(0).observations * 5)
    assert len(keeper.minute) == 3


def with_one_unread(values):
    """A throw that the detector waits on, since one more thing came with it and may yet be read."""
    table = Tabletop(fps=10).wait(0.6).toss(values)
    table.unreadable = [24 + 12j]
    return table


def test_a_throw_that_is_still_waited_on_when_the_footage_ends_is_scored():
    keeper = Scorekeeper(None, pad := Replay(start()))
    *earlier, last = with_one_unread("1123").wait(0.6).observations
    for observation in earlier:
        keeper.take(observation)
    assert thrown(pad.game) == []
    keeper.watch([last])
    assert ([seen.thrown for seen in pad.position.sightings.values()], keeper.throws) == ([(1, 1, 2, 3)], 1)


def test_a_throw_of_the_dice_that_are_due_is_scored_without_waiting_for_the_held_ones():
    table = Tabletop(fps=10).wait(0.6).toss("11234").wait(0.6).pick_up().toss("526").wait(0.6)
    keeper = Scorekeeper(None, pad := Replay(start()))
    for observation in pad.clocked(table.observations):
        keeper.take(observation)
    assert thrown(pad.game) == ["11234", "256"]


def test_throws_are_of_one_view_until_there_is_a_gap():
    table = Tabletop(fps=8).wait(0.6).toss("11234").wait(0.6).pick_up("234").toss("526").wait(0.6).pick_up()
    table.gap(5).wait(1).toss("22346").wait(0.6)
    first, second, third = (seen.view for seen in scored(table).position.sightings.values())
    assert first == second != third


@pytest.mark.in_memory
def test_without_a_game_a_throw_is_shown_but_not_dice_that_changed_during_a_gap(dashboard):
    table, pad = Tabletop(fps=8).wait(0.6).toss("11234").wait(0.6).gap(5), dashboard.table.pad
    table.dice = dict.fromkeys(table.dice, 6)
    Scorekeeper(None, pad).watch(table.wait(1).pick_up().observations)
    assert pad.test_throw.values == [1, 1, 2, 3, 4]


@pytest.mark.in_memory
@pytest.mark.parametrize("keep_pictures", [True, False])
def test_a_throws_picture_is_from_before_a_hand_covered_it_unless_none_are_kept(dashboard, keep_pictures):
    table, cloth = dashboard.table, with_one_unread("1123").wait(0.4)
    table.preferences.change(keep_pictures=keep_pictures)
    id, keeper = table.games.start(start()), Scorekeeper(None, table.pad)
    covered, in_view = (np.full((540, 960, 3), shade, np.uint8) for shade in (0, 255))
    for observation in cloth.reach(next(iter(cloth.dice)), 0.2).wait(0.6).observations:
        keeper.take(observation, in_view if len(observation.dice) == 4 else covered)
    [seen] = table.games[id].position.sightings.values()
    jpeg = table.pictures.get(id, seen.picture)
    assert load_image(jpeg).min() > 200 if keep_pictures else jpeg is None


def test_a_photo_without_dice_is_no_throw():
    keeper = Scorekeeper(SimpleNamespace(read=lambda _: Reading(())), pad := Replay(start()))
    keeper.see_photo(Frame(0, None))
    assert (keeper.throws, pad.game) == (0, start())


def test_the_detector_is_told_whether_each_report_counted_as_a_throw(monkeypatch):
    verdicts, take_verdict = [], ThrowDetector.take_verdict
    monkeypatch.setattr(
        ThrowDetector, "take_verdict", lambda self, it: verdicts.append(it) or take_verdict(self, it)
    )
    table = Tabletop(fps=8).wait(0.6).toss("22346").wait(0.6).pick_up("6")
    game = scored(table.toss("4").wait(1.3))  # somebody fidgets with one die
    assert (thrown(game), [each for each in verdicts if each is not None]) == (["22346"], [True, False])
