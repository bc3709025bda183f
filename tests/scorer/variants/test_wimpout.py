"""Cosmic Wimpout. In these throws 1 is the 10, and 0 the Sun."""

from itertools import product

import pytest

from scorer import WIMPOUT, Illegal, Malformed, legal_holds
from scorer.errors import DoesNotFit
from scorer.referee.asking import first_question
from scorer.variants.lookup import variant_of
from scorer.variants.variant import TurnState
from scorer.variants.wimpout import Wimpout
from tests.support.playing import after, banked, digits, fix, saw, start, totals

THREE = ("Ann", "Bo", "Cy")


def on_the_board(players=("Ann", "Bo"), **options):
    return start(WIMPOUT, players, opening=0, **options)


@pytest.mark.parametrize(
    ("dice", "holds"),
    [
        ("51234", {"15": 15}),
        ("44426", {"444": 40}),
        ("11123", {"111": 100}),
        ("44445", {"4445": 45}),
        ("55552", {"5555": 55}),
        ("66023", {"066": 60}),
        ("66440", {"066": 60, "044": 40}),
        ("55440", {"055": 50, "04455": 50}),
        ("55110", {"01155": 110}),
        ("23460", {"0": 10}),
        ("12340", {"1": 10, "01": 20}),
        ("44402", {"444": 40, "0444": 50}),
        ("22220", {"222": 20, "0222": 30}),
        ("44444", {"44444": 400}),
        ("22346", {}),
    ],
)
def test_what_must_and_may_be_held(dice, holds):
    assert dict(legal_holds(WIMPOUT, digits(dice))) == {
        digits(hold): points for hold, points in holds.items()
    }


@pytest.mark.parametrize(
    ("moves", "stake", "to_throw", "may_bank"),
    [
        (["44426", "hold 444"], 40, 2, False),
        (["44426", "53", "hold 5"], 45, 1, True),
        (["44426", "41"], 40, 2, False),
        (["66023", "hold 066"], 60, 2, False),
        (["23460", "hold 0"], 10, 4, True),
        (["44445", "hold 4445"], 45, 1, False),
        (["66651", "hold 66651"], 75, 5, False),
        (["66651", "65523"], 75, 5, False),
        (["66651", "65523", "52344", "hold 5"], 80, 4, True),
        (["51234", "551", "hold 551"], 35, 5, False),
        (["22222", "25346", "hold 5"], 205, 4, True),
        (["33324", "02", "hold 0"], 40, 1, True),
    ],
)
def test_flashes_void_throws_and_clears(moves, stake, to_throw, may_bank):
    position = after(on_the_board(), *moves).position
    assert (position.stake, position.dice_to_throw, not position.why_no_bank) == (stake, to_throw, may_bank)
    assert position.pending is None


def test_getting_on_the_board_takes_35():
    with pytest.raises(Illegal, match="15 is short of the 35"):
        after(start(WIMPOUT), "51234", "bank")


def test_a_void_throw_stays_on_the_sheet_and_a_wimpout_follows():
    game = after(start(WIMPOUT), "44426", "41")
    assert game.last.note == "Ann held 4-4-4 and threw 4-10 (void)."
    game = after(game, "23")
    assert (len(game.position.turns[0].throws), game.last.note) == (3, "Ann threw 2-3 and wimped out.")


def test_the_house_rule_throws_only_the_matching_dice_again():
    game = after(on_the_board(reroll="matching"), "44426", "41")
    assert game.position.dice_to_throw == 1
    for again in (["4", "2"], ["12"]):
        assert totals(after(game, *again, "bank")) == [50, 0]
    assert totals(after(saw(game, "2|4441"), "bank")) == [50, 0]


@pytest.mark.parametrize(
    ("moves", "error", "cause"),
    [
        (["51234", "hold 1"], Illegal, "Every die that scores must be held.* Hold 5-10"),
        (["66023", "hold 0"], Illegal, "Hold 6-6-Sun"),
        (["23460", "0234"], Illegal, "The Sun is lying aside"),
        (["00234"], Malformed, "only one Sun"),
        (["72346"], Malformed, "not 7"),
    ],
)
def test_refusals_name_their_cause(moves, error, cause):
    with pytest.raises(error, match=cause):
        after(on_the_board(), *moves)


def test_a_bank_leaves_the_sun_lying_if_holding_it_would_clear():
    assert totals(after(on_the_board(), "55123", "50", "bank")) == [25, 0]


def test_five_sixes_win_at_once_even_when_far_behind():
    assert after(banked(start(WIMPOUT), 2000), "66666").position.winner == 1


def test_a_supernova_puts_a_player_out_and_the_last_one_left_wins():
    game = after(start(WIMPOUT, THREE), "11111")
    assert (game.last.note, game.position.to_play) == (
        "Ann threw 10-10-10-10-10 and is out of the game.",
        [1, 2],
    )
    game = banked(game, 0, 0)
    assert after(game, "11111").position.winner == 2
    assert after(game, {"type": "leave", "player": 2}).position.winner == 1
    assert after(game, fix(0, 0, "11112")).position.to_play == [0, 1, 2]


def test_last_licks():
    game = banked(start(WIMPOUT, THREE, target=300), 310, 325, 0)
    assert (game.position.to_play, game.position.to_beat) == ([0], 325)
    game = banked(game, 30)
    assert (game.position.to_play, game.position.to_beat) == ([1], 340)
    assert banked(game, 0).position.winner == 0
    assert banked(start(WIMPOUT, THREE, target=300, ending="last_turn"), 310, 325, 0).position.winner == 1


def test_corrections_obey_the_flash():
    game = after(on_the_board(), "55126", "52", "bank")
    assert totals(after(game, fix(0, 0, "44426"))) == [45, 0]
    reopened = after(game, fix(0, 0, "55526")).position
    assert (reopened.current, reopened.stake, reopened.dice_to_throw) == (0, 50, 2)
    assert totals(after(game, "22346", fix(0, 0, "55526"))) == [0, 0]
    with pytest.raises(DoesNotFit, match="is void"):
        after(on_the_board(), "44426", "52", "1", fix(0, 1, "54"))


@pytest.mark.parametrize(
    ("text", "sizes", "dice"),
    [
        ("5-10-2-3-4", [5], "51234"), ("510234", [5], "51234"), ("5 1 2 3 s", [5], "51230"),
        ("66S23", [5], "66023"), ("10 Sun", [2], "10"), ("10", [1], "1"), ("10", [2], "10"),
        ("10234", [5], "10234"), ("1010s", [], "110"),
    ],
)  # fmt: skip
def test_typing(text, sizes, dice):
    assert variant_of(WIMPOUT).parse(text, sizes) == digits(dice)


def test_a_10_that_could_be_two_dice_is_not_guessed():
    with pytest.raises(Malformed, match="S for the Sun"):
        variant_of(WIMPOUT).parse("1023", [3, 4])


def test_the_chance_that_the_sun_s_die_is_still_in_hand_is_that_of_real_dice():
    first = [
        dice for dice in product((1, 2, 0, 4, 5, 6), *[range(1, 7)] * 4) if sorted(dice) == [2, 3, 3, 4, 5]
    ]
    state = after(on_the_board(), "23345", "hold 5").position.turn_state
    assert state.sun == pytest.approx(sum(dice[0] != 5 for dice in first) / len(first))


def test_a_3_that_may_be_the_sun_is_asked_about_unless_the_sun_is_held():
    asked = first_question(saw(on_the_board(), "23?0466").position)
    assert asked.request == "Is a 3 the Sun?"
    assert {reply.dice for reply in asked.answers} == {digits("23466"), digits("20466"), ()}
    assert not saw(after(on_the_board(), "23460", now=990), "23?045|3").position.questions


@pytest.mark.parametrize(
    ("moves", "correction", "cause"),
    [
        (["52346", "0234"], fix(0, 0, "02346"), "The Sun is lying aside"),
        (["52346", "5234"], fix(0, 0, "11111"), "10-10-10-10-10 ends the turn, yet"),
    ],
)
def test_a_correction_that_the_next_throw_cannot_follow_says_why(moves, correction, cause):
    with pytest.raises(DoesNotFit, match=cause):
        after(on_the_board(), *moves, correction)


def test_a_throw_that_is_corrected_to_five_sixes_wins():
    assert after(on_the_board(), "52346", fix(0, 0, "66666")).position.winner == 0


@pytest.mark.parametrize(
    ("options", "moves"),
    [
        pytest.param({}, ["23460", "5234", "023"], id="held two throws ago"),
        pytest.param({"reroll": "matching"}, ["44426", "40", "0"], id="kept from a void throw"),
    ],
)
def test_the_sun_cannot_be_thrown_while_it_lies_aside(options, moves):
    game = after(on_the_board(**options), *moves[:-1])
    with pytest.raises(Illegal, match="The Sun is lying aside"):
        after(game, moves[-1])


def test_a_throw_that_awaits_its_hold_counts_the_dice_that_were_not_thrown_again():
    assert after(on_the_board(reroll="matching"), "44426", "41", "2").position.dice_to_throw == 2


def test_only_a_flash_is_called_one():
    variant = Wimpout(WIMPOUT)
    assert [variant.judge(variant.start_state, digits(dice)).name for dice in ("44426", "52346")] == [
        "Flash!",
        "",
    ]


@pytest.mark.parametrize(("sun", "chance"), [(0.0, 4 / 6), (1.0, 3 / 6)])
def test_the_chance_of_a_wimpout_with_one_die_depends_on_whether_it_has_the_sun(sun, chance):
    assert Wimpout(WIMPOUT).zonk_chance(TurnState(1, sun=sun)) == pytest.approx(chance)


@pytest.mark.parametrize("flash", [3, 4])
def test_the_chance_of_the_sun_s_die_after_a_flash_is_that_of_real_dice(flash):
    """Two dice are left by the flash, and either or neither has the Sun. They then show 2 and 5."""
    state, variant = TurnState(2, flash=flash, sun=0.5), Wimpout(WIMPOUT)
    plain, own = ([face for face in faces if face != flash] for faces in (range(1, 7), (1, 2, 0, 4, 5, 6)))
    with_the_sun, without = 1 / (len(own) * len(plain)), 1 / len(plain) ** 2
    [option] = variant.judge(state, (2, 5)).options
    assert option.then.sun == pytest.approx(with_the_sun / (2 * with_the_sun + 2 * without))


@pytest.mark.parametrize(("text", "dice"), [("10 2 3", "123"), ("510234", "51234")])
def test_a_10_is_one_die_if_it_stands_apart_or_two_would_be_too_many(text, dice):
    assert variant_of(WIMPOUT).parse(text) == digits(dice)


def test_letters_are_no_throw():
    with pytest.raises(Malformed, match="'5x234' is not a throw"):
        variant_of(WIMPOUT).parse("5x234")


def test_a_doubt_between_other_faces_is_not_about_the_sun():
    assert "Sun" not in first_question(saw(on_the_board(), "2?53466").position).text
