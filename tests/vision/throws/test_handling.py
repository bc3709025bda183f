"""What counts as a throw, when handling is acted out on plain observations."""

import math

import pytest
from msgspec import structs

from tests.support.tabletop import HEAP, OPEN, SIZE, Tabletop, die_at
from vision.throws.detector import ThrowDetector
from vision.throws.reports import Expected, SeenThrow, Taking

GAME = Expected(5, None)


def reports(table, expected=None):
    detector = ThrowDetector()
    return list(
        filter(None, [*(detector.see(seen, expected) for seen in table.observations), detector.finish()])
    )


def throws(table, expected=None):
    """As "thrown|aside", with a "?" for dice that changed during a gap."""
    return [
        "?" * seen.after_gap
        + "|".join("".join(str(die.value) for die in part) for part in (seen.thrown.dice, seen.aside))
        for seen in reports(table, expected)
        if isinstance(seen, SeenThrow) and seen.log_odds > 0
    ]


def thrown(values="11245", fps=15):
    return Tabletop(fps).wait(0.6).toss(values).wait()


@pytest.mark.parametrize("fps", [8, 15, 25])
@pytest.mark.parametrize("style", [Tabletop.toss, Tabletop.slam])
@pytest.mark.parametrize(
    ("hold", "second"),
    [
        (lambda table: table.set_aside("11").pick_up("245"), "236|11"),
        (lambda table: table.pick_up("245"), "236|11"),
        (lambda table: table.pick_up("11").pick_up("245"), "236|"),
    ],
    ids=["in a row", "left lying", "taken away"],
)
def test_ways_of_holding_and_throwing(fps, style, hold, second):
    assert throws(style(hold(thrown(fps=fps)), "236").wait()) == ["11245|", second]


@pytest.mark.parametrize(
    "handling",
    [
        lambda table: table.reach(OPEN[1]).wait(4).withdraw(),
        lambda table: table.set_aside("115").withdraw(),
        lambda table: table.carry(2, 26 + 14j, showing=3).withdraw(),
        lambda table: table.sweep("11245"),
        lambda table: table.sweep("13246"),
        lambda table: table.bump(),
        lambda table: table.pick_up("24"),
    ],
    ids=["covered", "set aside", "tipped over", "swept", "swept and tipped", "camera bumped", "picked up"],
)
def test_handling_is_no_throw(handling):
    assert throws(handling(thrown()).wait()) == ["11245|"]


def test_a_held_die_that_is_knocked_is_not_thrown():
    assert throws(thrown().pick_up("1245").toss("1336", knocks=1).wait()) == ["11245|", "1336|1"]


@pytest.mark.parametrize("style", [Tabletop.toss, Tabletop.slam])
def test_the_same_values_twice_are_two_throws(style):
    table = Tabletop().wait(0.6)
    for _ in range(2):
        style(table, "22346").wait().pick_up()
    assert throws(table) == ["22346|"] * 2


def test_a_pattern_in_the_cloth_joins_no_throw_even_when_it_is_read_only_then():
    table = Tabletop().wait(3)
    table.pattern = {28 + 15j: 4}
    assert throws(table.wait(1).toss("11236").wait()) == ["11236|"]


def test_something_that_arrives_and_cannot_be_read_makes_the_throw_unsure():
    table = Tabletop().wait(2).toss("1234")
    table.unreadable = [27 + 14j]
    [seen] = reports(table.wait())
    assert (seen.thrown.values, seen.unread, seen.thrown.sure) == ([1, 2, 3, 4], 1, False)


@pytest.mark.parametrize("fps", [8, 15, 25])
@pytest.mark.parametrize("expected", [None, GAME])
def test_a_whole_throw_is_decided_within_0_4_seconds_of_footage(fps, expected):
    table = thrown(fps=fps).pick_up("245").toss("236")
    rest = table.t
    assert 0 < reports(table.wait(), expected)[-1].t - rest <= 0.4


def test_a_short_throw_waits_for_a_late_die_unless_a_referee_can_add_it_afterwards():
    table = thrown().pick_up().toss("2346").wait(0.8)
    table.dice[27 + 14j] = 1
    assert throws(table.wait())[1:] == ["12346|"]
    short, late = [seen for seen in reports(table, GAME) if isinstance(seen, SeenThrow)][1:]
    assert (short.thrown.values, late.thrown.values, len(late.aside)) == ([2, 3, 4, 6], [1], 4)


def test_the_ledger_enters_a_report_as_the_referee_has_decided():
    """A throw ends the absence of the dice that had left. Dice that were moved are only some of them."""
    table = thrown().pick_up().toss("23").wait().toss("6").wait()
    for was_thrown, still_away in ((True, 0), (False, 3)):
        detector, taken = ThrowDetector(), []
        for observation in table.observations:
            if isinstance(seen := detector.see(observation, GAME), SeenThrow):
                taken.append(seen.taken)
                detector.take_verdict(was_thrown or len(taken) == 1)
        assert taken == [0, 5, still_away]


@pytest.mark.parametrize(("seat", "bearing"), [("east", 0), ("south", 90), ("west", 180), ("north", -90)])
def test_the_arm_that_took_the_dice_and_threw_them(seat, bearing):
    _, taking, seen = reports(thrown().sit(seat).pick_up().toss("22346").wait())
    assert isinstance(taking, Taking)
    for arm in (taking.arm, seen.arm):
        assert abs(math.remainder(math.degrees(arm) - bearing, 360)) < 25


def test_dice_that_lie_there_at_the_start_are_no_throw_even_under_a_hand():
    table = Tabletop()
    table.dice = dict(zip(HEAP, [1, 1, 2, 4, 5], strict=True))
    table.reach(HEAP[0]).observations.clear()
    assert throws(table.gap().wait().withdraw().wait()) == []


def quick_cup_after(seconds):
    table = Tabletop().wait(seconds).reach(HEAP[0], 0.15)
    table.dice = dict(zip(HEAP, [1, 1, 2, 4, 5], strict=True))
    return table.withdraw().wait()


def test_a_quick_cup_is_the_first_throw_once_no_hand_can_have_lain_there_since_the_start():
    assert throws(quick_cup_after(12)) == ["11245|"]


def test_a_quick_cup_just_after_the_start_is_left_to_the_referee():
    [seen] = reports(quick_cup_after(0.6), GAME)
    assert (seen.thrown.values, seen.likely) == ([1, 1, 2, 4, 5], False)


def test_a_hand_over_the_dice_when_the_camera_comes_back():
    table = thrown().reach(OPEN[1]).gap(30)
    table._at_start.clear()
    assert throws(table.wait().withdraw().wait()) == ["11245|"]


@pytest.mark.parametrize(("values", "after"), [("54211", []), ("11", []), ("22346", ["?236|24"])])
def test_another_view_of_the_table_asks_only_if_the_dice_changed(values, after):
    table = thrown()
    table.dice = dict(zip(HEAP, map(int, values), strict=False))
    assert throws(table.gap(5).wait()) == ["11245|", *after]


def test_play_goes_on_after_a_gap():
    assert throws(thrown().gap(5).wait().pick_up("245").slam("236").wait()) == ["11245|", "236|11"]


def test_a_die_that_the_reader_overlooks_for_a_while_is_not_thrown_again():
    table = thrown()
    place, value = table.dice.popitem()
    table.wait(2).dice[place] = value
    assert throws(table.wait()) == ["11245|"]


def test_fingers_that_flicker_at_the_edge_are_no_unread_die():
    table = Tabletop()
    for fingers in [[31 + 16j], []] * 3:
        table.unreadable = fingers
        table.wait(0.7)
    table.toss("1234").unreadable = [31 + 16j]
    [seen] = reports(table.wait())
    assert (seen.thrown.values, seen.unread) == ([1, 2, 3, 4], 0)


@pytest.mark.parametrize(
    ("place", "expected", "unread"), [(12 + 1.5j, GAME, 0), (27 + 14j, GAME, 1), (12 + 1.5j, None, 1)]
)
def test_a_game_takes_a_fingertip_at_the_edge_for_no_missing_die(place, expected, unread):
    table = Tabletop().wait(2).toss("123")
    table.unreadable = [place]
    assert [seen.unread for seen in reports(table.wait(), expected)] == [unread]


def test_a_held_die_that_comes_back_to_its_very_place_is_unlikelier_to_be_thrown():
    def log_odds_of_the_one(shift):
        table = thrown().set_aside("1").withdraw().wait().pick_up("1245")
        [place] = table.dice
        table.pick_up("1").wait(1).toss("2366").dice[place + shift] = 1
        seen = reports(table.wait(), GAME)[-1]
        [one] = (each for each in seen.dice if each.die.value == 1)
        return one.log_odds

    assert log_odds_of_the_one(0) < log_odds_of_the_one(1.5j) - 4


def test_a_die_that_is_read_late_is_no_throw_of_its_own():
    table, place = thrown("1245"), 27 + 3j
    table.unreadable.append(place)
    table.wait(0.2).dice[place] = 3
    del table.wait(0.07).dice[place]
    table.wait(2).dice[place] = 3
    assert throws(table.wait(3)) == ["1245|"]


def with_each(table, value, change):
    """`change` is given each look at a die of this value, and the number of its frame."""
    table.observations = [
        structs.replace(seen, dice=tuple(change(die, n) if die.value == value else die for die in seen.dice))
        for n, seen in enumerate(table.observations)
    ]
    return table


@pytest.mark.parametrize(
    ("chance", "jitter", "sure"),
    [(0.85, 0.01, True), (0.85, 0, False), (0.55, 0.01, False)],
    ids=["looks add up", "one look that is kept counts once", "poor looks stay poor"],
)
def test_looks_over_several_frames(chance, jitter, sure):
    table = with_each(
        thrown("11246"), 6, lambda die, n: die_at(die.pose.place / SIZE + n % 9 * jitter, 6, chance)
    )
    assert [(seen.thrown.values, seen.thrown.sure) for seen in reports(table)] == [([1, 1, 2, 4, 6], sure)]


@pytest.mark.parametrize(("chance", "sure"), [(0.99, True), (0.6, False)])
def test_what_may_be_no_die_is_one_if_it_came_with_the_throw(chance, sure):
    table = with_each(
        thrown("12346"), 1, lambda die, _: die_at(die.pose.place / SIZE, 1, chance, presence=0.6)
    )
    assert [(len(seen.thrown.dice), seen.thrown.sure) for seen in reports(table, GAME)] == [(5, sure)]


def test_a_die_that_tumbles_in_with_no_hand_in_view_is_thrown():
    table = Tabletop().wait(0.6)
    for value, place in zip([1, 2, 3], OPEN, strict=False):
        table.tumble_in(value, place).wait(1.5).dice = {}
        table.wait(0.5)
    assert throws(table) == ["1|", "2|", "3|"]


def test_dice_that_are_set_down_just_before_a_throw_stay_out_of_it_though_it_knocks_them():
    table = thrown().pick_up("245").set_aside("11").withdraw().toss("236", knocks=1)
    assert throws(table.wait(), GAME) == ["11245|", "236|11"]


def test_a_held_die_that_an_unseen_hand_hid_during_the_throw_is_no_throw_of_its_own():
    table = thrown().pick_up("245")
    place = next(iter(table.dice))
    table.reach(place).dice.pop(place)
    table.withdraw().toss("236").wait(1.4).dice[place] = 1
    assert throws(table.wait(), GAME) == ["11245|", "236|1"]


def test_a_throw_that_was_still_awaited_when_the_footage_ended_is_reported():
    table = thrown().pick_up().toss("236").wait(0.35)  # two dice short, so more might have come
    detector = ThrowDetector()
    assert (
        len([seen for each in table.observations if isinstance(seen := detector.see(each), SeenThrow)]) == 1
    )
    assert detector.finish().thrown.values == [2, 3, 6]


def test_dice_that_lay_there_through_two_gaps_in_a_row_have_not_changed():
    assert throws(thrown().gap(5).wait(0.1).gap(5).wait(), GAME) == ["11245|"]
