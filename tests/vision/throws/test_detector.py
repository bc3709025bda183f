"""When the detector reports, and what. The classifier is given weights by which its answer is fixed."""

import math
from dataclasses import replace

import pytest

from tests.support.tabletop import die_at
from vision.reader.reading import UNKNOWN
from vision.throws.classifier import Weights
from vision.throws.detector import ThrowDetector
from vision.throws.features import DieFeatures, ThrowFeatures
from vision.throws.reports import Expected, SeenThrow, Taking

HERE, NEAR, THERE, FAR = 10 + 9j, 13 + 9j, 10 + 15j, 24 + 9j
FIVE, TWO, THREE = die_at(HERE, 5), die_at(THERE, 2), die_at(FAR, 3)
UNSURE = die_at(HERE, 5, chance=0.5)
GAME, LAST_DIE = Expected(5, None), Expected(5, 1)
AT_ONCE, A_CLOSER_LOOK, IF_MOVED, IF_SHORT = 0.25, 0.33, 0.6, 1.0  # seconds from the stop to the report


class Watch:
    """Follows a script from a table that has been bare for long, unless it is a `fresh` one."""

    def __init__(self, script, expected=None, fresh=False):
        self.script, self.expected, self.settled = script, expected, []
        self.weights = Weights(*(dict.fromkeys(each._fields, 0) for each in (DieFeatures, ThrowFeatures)))
        self.detector = ThrowDetector(self.weights, lambda each: self.settled.append(self._t))
        self.catch_up()
        script.t += 0 if fresh else 60

    def catch_up(self, log_odds=9, die_log_odds=9):
        """Returns the throws that are reported in the script's new frames."""
        self.weights.throw["bias"], self.weights.die["bias"], reports = log_odds, die_log_odds, []
        while self.script.observations:
            self._t = (now := self.script.observations.pop(0)).t
            reports.append(self.detector.see(now, self.expected))
        return [each for each in reports if isinstance(each, SeenThrow)]

    def after(self, *dice):
        """These are thrown first."""
        self.script.show(0.5).show(1.2, *dice)
        assert len(self.catch_up()) == 1
        return self


def delay(watch, then, log_odds=9, die_log_odds=9):
    """The seconds from the next frame until something is settled."""
    stop, watch.settled = watch.script.t + 1 / 16, []
    then(watch.script)
    watch.catch_up(log_odds, die_log_odds)
    return pytest.approx(watch.settled[0] - stop, abs=0.07)


@pytest.mark.parametrize(
    ("expected", "dice", "frame", "seconds"),
    [
        (GAME, [FIVE], {}, AT_ONCE),
        (None, [FIVE, TWO], {}, AT_ONCE),
        (None, [FIVE], {}, IF_SHORT),  # one die is no whole first throw
        (GAME, [UNSURE], {}, A_CLOSER_LOOK),
        (GAME, [FIVE], {"hand": HERE - 3.5}, IF_SHORT),  # a hand may hide the rest
        (LAST_DIE, [FIVE], {"hand": HERE - 3.5}, AT_ONCE),
        (Expected(1, None), [FIVE], {"hand": HERE - 3.5}, AT_ONCE),
    ],
)
def test_a_throw_waits_only_if_more_may_be_seen(script, expected, dice, frame, seconds):
    watch = Watch(script, expected)
    script.show(0.5, **frame)
    assert delay(watch, lambda s: s.show(1.2, *dice, **frame)) == seconds


def test_a_throw_that_rolled_in_the_open_does_not_wait_for_a_hand_that_comes_beside_it(script):
    watch = Watch(script, GAME)
    script.show(0.5, things=[NEAR])
    assert delay(watch, lambda s: s.show(0.1, FIVE).show(1.2, FIVE, hand=HERE - 3.5)) == AT_ONCE


def test_a_throw_waits_for_something_that_came_with_it_to_be_read(script):
    watch = Watch(script, GAME)
    script.show(1.5)
    assert delay(watch, lambda s: s.show(1.2, FIVE, things=[HERE, FAR])) == IF_SHORT


@pytest.mark.parametrize(
    ("covered", "die_log_odds", "seconds"), [(True, 1, IF_SHORT), (True, 9, AT_ONCE), (False, 1, AT_ONCE)]
)
def test_a_die_that_may_have_been_knocked_from_under_a_hand_waits(script, covered, die_log_odds, seconds):
    watch, frame = Watch(script, GAME).after(THREE), {"hand": FAR} if covered else {}
    assert delay(watch, lambda s: s.show(1.2, FIVE, **frame), die_log_odds=die_log_odds) == seconds


@pytest.mark.parametrize(("log_odds", "seconds"), [(-1, IF_MOVED), (-9, AT_ONCE)])
def test_dice_that_look_moved_wait_for_others_unless_they_plainly_were(script, log_odds, seconds):
    watch = Watch(script, GAME)
    script.show(0.5)
    assert delay(watch, lambda s: s.show(1.2, FIVE), log_odds) == seconds


@pytest.mark.parametrize(("log_odds", "reports"), [(-1, 1), (-4, 0)])
def test_the_referee_is_told_of_dice_that_look_moved_unless_it_could_hardly_know_better(
    script, log_odds, reports
):
    watch = Watch(script, GAME)
    script.show(0.5).show(1.2, FIVE)
    assert [each.likely for each in watch.catch_up(log_odds)] == [False] * reports


def beside_a_restless(die, seconds=2, **frame):
    """The five lies still, and this other die slides to and fro."""

    def then(script):
        script.show(0, FIVE, die)
        for number in range(round(16 * seconds)):
            script.show(0, FIVE, replace(die, x=die.x + number % 2 * 15), **frame)

    return then


@pytest.mark.parametrize(
    ("then", "log_odds", "seconds"),
    [
        (beside_a_restless(THREE), 9, 1.6),  # it never comes to rest
        (beside_a_restless(die_at(FAR, 3, chance=0.5)), 9, 1.6),
        (beside_a_restless(THREE, things=[HERE]), 9, 1.6),
        (beside_a_restless(die_at(FAR, 3, chance=0.5), things=[HERE]), 9, AT_ONCE),  # the cloth's pattern
        (lambda s: s.show(0.1, FIVE, THREE).show(2, FIVE, hand=FAR), 9, AT_ONCE),  # it has been covered
    ],
)
def test_a_throw_waits_for_a_die_that_is_still_moving(script, then, log_odds, seconds):
    watch = Watch(script, LAST_DIE)
    script.show(0.5)
    assert delay(watch, then, log_odds) == seconds


def test_a_die_in_somebody_s_fingers_is_not_waited_for(script):
    watch = Watch(script, LAST_DIE)
    script.show(0.5)

    def then(script):
        for number in range(32):
            script.show(0, FIVE, die_at(FAR + number % 2 / 2, 3), hand=FAR)

    assert delay(watch, then) == AT_ONCE


def test_a_die_that_was_set_down_gives_rolling_dice_a_moment_to_join_it(script):
    watch = Watch(script, GAME)
    script.show(0.5)

    def then(script):
        for number in range(16):
            script.show(0, FIVE, things=[HERE, FAR + number / 3 * 1j])

    assert delay(watch, then, log_odds=-9) == 0.4


@pytest.mark.parametrize(
    ("then", "seconds"),
    [
        (lambda s: s.show(0.3, FIVE).show(1, hand=HERE), 0.5),  # it has been covered for longer than a blink
        (lambda s: s.show(0.3, FIVE).show(1, things=[HERE]), IF_SHORT),  # it is only unread
        (lambda s: s.show(0.75, FIVE).show(1, FIVE, hand=HERE - 4), 0.75),  # a hand comes for it
        (lambda s: s.show(0.75, FIVE).show(1, FIVE, hand=FAR), IF_SHORT),
        (lambda s: s.show(0.1, FIVE).show(1, FIVE, hand=HERE - 4), IF_SHORT),  # that hand threw it
    ],
)
def test_a_short_throw_cannot_wait_once_it_is_being_taken(script, then, seconds):
    watch = Watch(script)
    script.show(0.5)
    assert delay(watch, then) == seconds


def test_the_detector_says_when_dice_are_undecided_and_when_they_are_in_plain_view(script):
    watch, states = Watch(script), []
    for seconds, dice, things in [
        (0.5, [THREE], []),  # the cloth's pattern
        (0.1, [FIVE], None),
        (0.3, [FIVE], None),
        (0.1, [], [HERE]),
        (1.0, [FIVE], None),
    ]:
        script.show(seconds, *dice, things=things)
        watch.catch_up()
        states.append((watch.detector.moving, watch.detector.in_plain_view))
    assert states == [(False, False), (True, False), (True, True), (True, False), (False, False)]
    assert not ThrowDetector().moving


@pytest.mark.parametrize(("expected", "reports"), [(GAME, 1), (None, 0)])
def test_only_a_game_is_told_of_a_die_that_was_overlooked(script, expected, reports):
    watch = Watch(script, expected).after(THREE)
    script.show(1.5, THREE, things=[FAR, HERE]).show(1.2, THREE, FIVE)
    assert len(watch.catch_up()) == reports
    script.show(1.2, THREE, FIVE, TWO)
    assert [(each.thrown.values, len(each.aside)) for each in watch.catch_up()] == [([2], 2)]


@pytest.mark.parametrize(("expected", "sure"), [(GAME, True), (None, False)])
def test_in_a_game_an_unread_thing_is_left_to_the_referee(script, expected, sure):
    watch = Watch(script, expected)
    script.show(1.5).show(1.2, FIVE, things=[HERE, FAR])
    assert [(each.unread, each.thrown.sure) for each in watch.catch_up()] == [(1, sure)]


def test_a_report_names_the_known_values_under_a_hand(script):
    watch = Watch(script, GAME).after(THREE, die_at(FAR + 1.2, UNKNOWN))
    script.show(1.2, FIVE, hand=FAR)
    assert [each.covered for each in watch.catch_up()] == [(3,)]


def test_no_die_is_left_under_a_hand_once_all_of_a_game_s_have_been_seen(script):
    watch = Watch(script, Expected(1, None)).after(THREE)
    script.show(0.4, FIVE, hand=FAR).show(0.4, FIVE, TWO, hand=FAR)
    assert [each.covered for each in watch.catch_up()] == [(3,), ()]


def test_a_die_that_was_just_taken_for_moved_may_belong_to_the_next_throw_only(script):
    watch = Watch(script, GAME)
    script.show(0.5).show(0.7, FIVE)
    watch.catch_up(log_odds=-3)
    script.show(0.4, FIVE, TWO).show(0.4, FIVE, TWO, THREE)
    soon, later = ({each.die.value: each.log_odds for each in seen.dice} for seen in watch.catch_up())
    assert later[5] + 3 < soon[5] < -3


def test_a_throw_that_was_reported_in_the_last_frame_is_not_reported_again_at_the_end(script):
    watch = Watch(script, GAME)
    script.show(0.5).show(AT_ONCE + 1 / 16, FIVE)
    assert (len(watch.catch_up()), watch.detector.finish()) == (1, None)


def told(reports):
    return [(each.thrown.values, each.after_gap) for each in reports]


def test_a_throw_that_a_gap_interrupts_is_reported_once(script):
    watch = Watch(script)
    script.show(0.5).show(0.4, FIVE).show(1, FIVE, things=[], after_gap=True)
    assert told(watch.catch_up()) == [([5], False)]


def test_a_clock_that_starts_again_is_a_gap(script):
    watch = Watch(script, GAME).after(FIVE)
    script.t = 0
    script.show(0.5, THREE, things=[])
    assert (told(watch.catch_up()), watch.detector.in_plain_view) == ([], False)
    script.show(0, THREE, things=[])
    assert (told(watch.catch_up()), watch.detector.in_plain_view) == ([([3], True)], True)


@pytest.mark.parametrize(
    ("then", "reports"),
    [
        (lambda s: s.show(1, FIVE, die_at(FAR, 3, chance=0.5), things=[]), []),  # an unsure one is no change
        (lambda s: s.show(0.1).show(0.45, THREE), [([3], True)]),  # it was read a little late
        (lambda s: s.show(0.25, die_at(FAR + 0.5, 3), things=[]).show(0.5, THREE, things=[]), [([3], True)]),
        (lambda s: beside_a_restless(THREE, 0.7, things=[])(s), []),  # it does not lie still
        (lambda s: s.show(0.3).show(1, THREE, things=[]), []),  # the cloth's pattern
        (lambda s: s.show(1.5, hand=FAR).show(1, THREE), [([3], True)]),  # a hand was over it
        (lambda s: s.show(1.5, hand=FAR).show(0.5, THREE), []),  # and may be over others
        (lambda s: s.show(1.5, things=[FAR - 2]).show(1, THREE), [([3], False)]),  # it rolled there
        (lambda s: s.show(1.5).show(0.1, things=[FAR - 2]).show(1, THREE), [([3], False)]),
        (lambda s: s.show(1.5).show(0.1, things=[NEAR]).show(1, FIVE), []),  # a known value must roll plainly
        (lambda s: s.show(1.5, things=[NEAR]).show(1, FIVE), [([5], False)]),
        (lambda s: s.show(11, hand=FAR).show(1, THREE), [([3], True)]),
        (lambda s: s.show(1, THREE, things=[]).show(1, hand=FAR).show(1, TWO), [([3], True), ([2], False)]),
        (
            lambda s: s.show(1.5, things=[FAR - 2]).show(1, THREE).show(1, THREE, TWO),
            [([3], False), ([2], False)],
        ),
    ],
)
def test_what_is_reported_after_a_gap_when_a_five_lay_there_before(script, then, reports):
    watch = Watch(script, GAME).after(FIVE)
    then(script.show(0, after_gap=True))
    assert told(watch.catch_up()) == reports


@pytest.mark.parametrize(
    ("expected", "before", "likely"),
    [
        (GAME, lambda s: s.show(1.5), [False]),
        (None, lambda s: s.show(1.5), []),
        (GAME, lambda s: s.show(1.5).show(0, things=[NEAR]).show(0, hand=HERE - 3.5), [True]),  # it rolled
    ],
)
def test_at_the_first_start_a_die_that_nobody_saw_come_is_left_to_a_referee(script, expected, before, likely):
    watch = Watch(script, expected, fresh=True)
    before(script).show(1.2, FIVE)
    assert [each.likely for each in watch.catch_up()] == likely


def test_what_lies_there_at_the_first_start_is_neither_reported_nor_left_undecided(script):
    watch = Watch(script, GAME, fresh=True)
    script.show(0.6, UNSURE, THREE)
    assert (watch.catch_up(), watch.detector.moving) == ([], False)


SOUTH, NORTH = 10 + 17.5j, 10 + 0.5j  # hands at the edge


@pytest.mark.parametrize(
    ("before", "meanwhile", "degrees"),
    [(NORTH, None, 100), (None, NORTH, None)],
    ids=["another arm long before", "another since"],
)
def test_the_arm_that_threw_is_the_one_that_took_the_dice(script, before, meanwhile, degrees):
    watch = Watch(script, GAME).after(TWO)
    script.show(0.2, TWO, hand=before).show(1.5, TWO)
    for _ in range(12):
        script.show(0, hand=SOUTH - 0.8j).show(0)
    script.show(1).show(0.2, hand=meanwhile).show(1.2, FIVE)
    [seen] = watch.catch_up()
    assert seen.arm == (degrees and pytest.approx(math.radians(degrees), abs=0.3))


def test_no_arm_is_named_if_two_were_at_work_before_the_throw(script):
    watch = Watch(script, GAME)
    script.show(0.1).show(0.1, hand=NORTH).show(1.2).show(0.2, hand=SOUTH).show(0.4).show(0.4, FIVE)
    assert [each.arm for each in watch.catch_up()] == [None]


@pytest.mark.parametrize(("meanwhile", "takings"), [([], 1), ([THREE], 0)])
def test_the_table_is_not_called_cleared_while_new_dice_are_undecided(script, meanwhile, takings):
    watch = Watch(script, GAME).after(TWO)
    script.show(0.1, TWO, *meanwhile).show(0.1, *meanwhile, hand=SOUTH - 0.8j).show(0.3, *meanwhile)
    watch.weights.throw["bias"] = -1
    seen = [watch.detector.see(now, GAME) for now in script.observations]
    assert sum(isinstance(each, Taking) for each in seen) == takings
