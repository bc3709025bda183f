"""What the table view, the television and the caller are given to say about a game."""

import pytest

from scorer import FIVE_THOUSAND, WIMPOUT, ZONK
from scorer.coach.advice import WINS, Advice
from scorer.coach.taking_over import OfferAdvice, Prospect
from scorer.game.game import new_game
from scorer.play.actions import parse_action
from scorer.play.decisions import decide
from scorer.play.table_events import table_events
from tests.support.api import as_action
from tests.support.pages import total
from tests.support.playing import after, banked, fix, piggybacking, saw, start
from web.pages.table.caller import call
from web.pages.table.coaching import coaching
from web.pages.table.view import TableView


def racing(*totals, ending="last_turn", **options):
    """A game of three to 1,000, without hits, in which these totals have been banked."""
    options = {"target": 1000, "ending": ending, "hits": "off"} | options
    return banked(start(players=("Ann", "Bo", "Cy"), **options), *totals)


def rolling_off(*dice):
    game = new_game(FIVE_THOUSAND, ["Ann", "Bo", "Cy"], roll_off=True)
    return after(game, *({"type": "roll_off", "die": die} for die in dice))


def won_in_doubt():
    """Bo leads by 50 at the end, unless Ann's 4 was a 1."""
    return after(saw(start(), "1234?16"), "bank", total(150), "end_game")


def cases(*rows):
    """Each row is a name, a function that plays the game, and what is expected of it."""
    return pytest.mark.parametrize(
        ("game", "expected"), [pytest.param(*rest, id=name) for name, *rest in rows]
    )


@cases(
    ("the leader wins", lambda: racing(1000, 0, 0), "Ann wins|with 1,000"),
    ("the last turn wins", lambda: racing(1000, 0, 1100), "Cy steals the win|with 1,100"),
    ("the winner is in doubt", won_in_doubt, "One more look|to see who has won"),
    ("the final round", lambda: racing(1000), "Final round!|Ann banks 1,000."),
    ("last licks", lambda: racing(1000, ending="last_licks"), "Last licks!|Ann banks 1,000."),
    (
        "past the target",
        lambda: racing(1100, exact_finish=True),
        "No score|That does not count: 1,100 would pass the target.",
    ),
    ("a supernova", lambda: after(start(WIMPOUT, "ABC"), "11111"), "Supernova!|A is out of the game."),
    (
        "a first zonk",
        lambda: racing(0, three_zonks=500, zonk_penalty=50),
        "ZONK!|Ann scores nothing. The penalty is 50.",
    ),
    (
        "a third zonk",
        lambda: racing(*[0] * 7, three_zonks=500),
        "ZONK!|Ann scores nothing. Three running cost 500.",
    ),
    ("a flash without the Sun", lambda: after(start(WIMPOUT), "44426"), "Flash!|"),
    ("a take-over", lambda: after(piggybacking(), "444123", "bank", "53"), "Piggyback!|Bo takes over 500."),
    ("a clear after a take-over", lambda: after(piggybacking(), "444123", "bank", "15"), "Clear!|"),
    ("its second throw", lambda: after(piggybacking(), "112346", "bank", "1234", "523"), None),
)
def test_the_stamp_on_the_felt(game, expected):
    moment = TableView(game()).moment
    assert (moment and f"{moment.text}|{moment.detail}") == expected


def test_a_throw_that_a_flash_voids_is_not_stamped_as_a_score():
    flash = after(start(WIMPOUT), "44426")
    assert [TableView(game).moment.kind for game in (flash, after(flash, "45"))] == ["big", "void"]


@cases(
    ("a hit", lambda: after(start(), "11123"), "Banking makes it 1,000, 1 hit."),
    ("the target", lambda: after(racing(), "11123"), "Banking makes it 1,000, the final round starts."),
    ("a win", lambda: after(racing(ending="at_once"), "11123"), "Banking makes it 1,000. That wins."),
    ("far behind", lambda: after(racing(1000), "11234"), "Banking makes it 200. Short by 850."),
    ("a tie", lambda: after(racing(1000), "11123"), "Banking makes it 1,000. Short by 50."),
    ("one point ahead", lambda: after(racing(1049), "11152"), "Banking makes it 1,050. That takes the lead."),
    (
        "the last to throw",
        lambda: after(racing(1000, 0), "11234"),
        "Banking makes it 200. Short by 850. The game would end.",
    ),
    (
        "too much",
        lambda: after(racing(exact_finish=True), "11152"),
        "1,050 would pass the target, and scores nothing.",
    ),
)
def test_what_banking_would_mean(game, expected):
    assert TableView(game()).if_banked.text == expected


@cases(
    ("just seen", lambda: saw(start(), "1234?16"), True),
    ("banked since", lambda: after(saw(start(), "1234?16"), "bank"), False),
    ("thrown since", lambda: saw(start(), "1234?16", "22346"), False),
    ("the winner waits for it", won_in_doubt, True),
)
def test_an_open_question_fills_the_felt_only_until_play_goes_on(game, expected):
    view = TableView(game())
    assert view.first_question
    assert bool(view.question) == expected


@pytest.mark.parametrize(
    ("dice", "news", "task"),
    [
        ((), "", "throws one die"),
        ((6, 6, 1), "Ann and Bo tied for the highest, and throw again.", "throws one die"),
        ((6, 1, 1), "Bo and Cy tied for the lowest, and throw again.", "throws one die"),
        ((3, 6, 1), "Bo starts. Cy keeps score.", "to throw 5 dice"),
    ],
)
def test_how_the_roll_off_stands(dice, news, task):
    view = TableView(rolling_off(*dice))
    assert (view.roll_off_news, view.task) == (news, task)
    assert bool(view.opening_news) == ("starts" in news)


def test_without_a_roll_off_there_is_no_news_of_one():
    assert TableView(start()).roll_off_news == ""


def test_an_offer_of_all_the_dice_with_a_penalty_says_that_it_needs_a_tap():
    assert TableView(after(piggybacking(piggyback_penalty=100), "123456", "bank")).offer.terms.startswith(
        "Tap first"
    )


def test_a_throw_that_a_flash_voided_is_not_among_the_held_dice():
    view = TableView(after(start(WIMPOUT), "44426", "45", "52"))
    assert [step.throw.hold for step in view.held_before] == [(4, 4, 4)]


@pytest.mark.parametrize(("moves", "is_offered"), [(["22346"], True), (["11234", total(0)], False)])
def test_not_a_throw_is_offered_for_a_zonk_that_was_thrown_and_not_for_one_that_was_tapped(moves, is_offered):
    assert TableView(after(start(), *moves)).may_discard == is_offered


def test_a_turn_that_does_not_count_is_not_shown_with_its_points_among_the_recent_ones():
    assert TableView(racing(1100, 500, exact_finish=True)).recent_turns == {
        0: [("void", False)],
        1: [("500", False)],
    }


@cases(
    ("seen", lambda: saw(start(), "22255", "12346"), True),
    ("tapped", lambda: saw(after(saw(start(), "22255"), "hold 22255"), "12346"), False),
    ("nobody may bank", lambda: saw(start(WIMPOUT), "44455", "12266"), False),
)
def test_a_clear_can_be_called_a_bank_only_if_the_camera_held_it_and_a_bank_was_allowed(game, expected):
    view = TableView(game())
    assert (len(view.game.position.throws) > 1, bool(view.inferred_clear)) == (True, expected)


@pytest.mark.parametrize(
    ("moves", "said"),
    [
        (["11234"], "1, 1, 2, 3, 4. 200 at stake."),
        (["11234", "hold 1"], "Holding 1. 100 at stake."),
        (
            ["11234", "hold 1", {"type": "hold_die", "place": 0, "held": False}],
            "1, 1, 2, 3, 4. 200 at stake.",
        ),
        (["11234", fix(0, 0, "11235")], "Changed. 1, 1, 2, 3, 5. 250 at stake."),
        (["11123", {"type": "take_hit", "player": 0, "bank": True}], "Ann has 1,000. Bo to throw."),
        (["11123", "bank", {"type": "take_hit", "player": 0}], ""),
    ],
)
def test_what_the_caller_says_of_the_last_move(moves, said):
    before = after(start(ZONK), *moves[:-1])
    outcome = decide(before, parse_action(as_action(moves[-1])), 0)
    assert call(TableView(outcome.game), table_events(before, outcome)) == said


def on_an_offer(take, taking, declining):
    return OfferAdvice(take, Prospect(*taking), Prospect(*declining), "")


@pytest.mark.parametrize(
    ("totals", "advice", "told"),
    [
        (
            (),
            Advice((1,), "roll", 252.4, 0.2, None),
            "hold 1 and throw on: The turn is worth 252 on average.",
        ),
        ((), Advice((), "bank", 1500, 0.2, None), "bank: The turn is worth 1,500 on average."),
        ((), Advice((1, 5), "bank", 150, 0.2, 1, WINS), "hold 1-5 and bank: That wins the game."),
        ((1000,), Advice((), "roll", 90, 0.2, 0.08), "throw on: 8% chance of surpassing 1,000."),
        (
            (),
            Advice((), "roll", 90, 0.2, 0.08),
            "throw on: 8% chance of surpassing the leader.",
        ),  # a last round
        (
            (),
            on_an_offer(True, (None, 900), (None, 500)),
            "take over: It is worth 900 on average, against 500.",
        ),
        ((), on_an_offer(True, (None, 900), (None, 900)), "take over: It is worth 900 on average."),
        (
            (1000,),
            on_an_offer(False, (0.1, 9), (0.3, 5)),
            "throw all five dice: 30% chance of surpassing 1,000, against 10%.",
        ),
    ],
)
def test_the_coachs_advice_in_words(totals, advice, told):
    what, why = coaching(racing(*totals).position, advice)
    assert f"{what}: {why.strip()}" == told


def test_the_opening_score_is_not_called_once_the_dice_are_thrown():
    assert TableView(after(start(FIVE_THOUSAND), "12346")).opening_news == ""
