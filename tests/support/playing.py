"""Short ways to play a game in a test."""

from dataclasses import replace

from scorer import WIMPOUT, ZONK, Refused
from scorer.game.game import new_game
from scorer.game.records import Sighting
from scorer.play.actions import ACTIONS
from scorer.play.decisions import decide_sighting, play
from scorer.rules.settings import NEED_SIX_DICE
from tests.support.api import as_action


def start(rules=ZONK, players=("Ann", "Bo"), **options):
    return new_game(replace(rules, **options), players)


def after(game, *moves, now=0.0):
    for move in moves:
        game = play(game, as_action(move), now=now)
    return game


def banked(game, *totals):
    """Each player on turn banks so many points. 0 is a zonk."""
    for points in totals:
        position = game.position
        turn = {"turn": position.turn_number, "player": position.current, "points": points}
        game = play(game, {"type": "insert_turn", **turn})
    return game


def digits(text):
    return tuple(sorted(map(int, text)))


def saw(game, *sights, at=1000.0, **details):
    """ "234" was thrown; "234|11" was thrown with 1-1 lying aside."""
    for sight in sights:
        dice, _, aside = sight.partition("|")
        game = decide_sighting(game, Sighting(digits(dice), digits(aside), at=at, **details), at).game
    return game


def totals(game):
    return [score.total for score in game.position.standing.scores]


def fix(turn, roll, dice, **more):
    return {"type": "correct_roll", "turn": turn, "roll": roll, "dice": list(digits(dice)), **more}


def random_rules(random, **fixed):
    choices = {
        "dice": [5, 5, 6, 7, 8],
        "target": [1500, 4000],
        "opening": [0, 350, 500],
        "minimum_bank": [0, 0, 300],
        "three_zonks": [0, 500],
        "ending": ["at_once", "last_turn", "finish_round", "last_licks"],
        "rounds": [0, 0, 6],
        "exact_finish": [False, False, True],
        "floor_at_zero": [False, True],
        "extend_triples": [False, True],
        "two_triplets": [0, 2500],
        "four_and_pair": [0, 1500],
        "nothing": [0, 500],
        "throw_after_clear": [False, True],
        "one": [100, 100, 150],
        "five": [50, 50, 0],
        "three_ones": [1000, 300],
        "four_ones": [0, 2500],
        "five_ones": [0, 10000],
        "low_straight": [0, 1500],
        "high_straight": [0, 750],
        "six_straight": [0, 1500],
        "three_pairs": [0, 750],
        "full_house": [0, 800],
        "of_a_kind": ["none", "fixed", "doubling", "adding"],
        "hits": ["off", "total", "turn"],
        "hit_every": [300, 1000],
    }
    while True:
        options = {key: random.choice(values) for key, values in choices.items()} | fixed
        try:
            return replace(ZONK, **options | dict.fromkeys(NEED_SIX_DICE if options["dice"] < 6 else (), 0))
        except Refused:
            pass


def random_wimpout(random):
    choices = {
        "target": [100, 300],
        "opening": [0, 35],
        "ending": ["last_licks", "last_licks", "last_turn", "at_once", "finish_round"],
        "reroll": ["all", "matching"],
        "rounds": [0, 0, 6],
        "three_zonks": [0, 20],
    }
    return replace(WIMPOUT, **{key: random.choice(values) for key, values in choices.items()})


def rules_of_any_variant(random):
    return (
        random_wimpout(random)
        if random.random() < 0.35
        else random_rules(random, dice=random.choice([5, 5, 6]))
    )


def random_move(random, position):
    if position.pending:
        if not position.why_no_bank and random.random() < 0.45:
            return {"type": "bank"}
        return {"type": "hold", "dice": random.choice(position.holds).dice}
    dice = [random.randint(1, 6) for _ in range(position.dice_to_throw)]
    if random.random() < 0.02:
        dice = dice[:1] * len(dice)
    elif dice[0] == 3 and position.hand.sun and not (position.hand.sun_held or position.hand.kept):
        dice[0] = 0
    return {"type": "roll", "dice": dice}


def only_its_own(action):
    """Without the fields that its type does not have."""
    known = {"type", *ACTIONS[action["type"]].__struct_fields__}
    return {name: value for name, value in action.items() if name in known}


def random_action(random, game):
    """Mostly a legal move. Otherwise any action at all, which may well be refused."""
    position = game.position
    if position.current is not None and random.random() < 0.55:
        return random_move(random, position)
    turn = random.randint(max(0, len(position.turns) - 5), len(position.turns))
    throws = position.turns[turn].throws if turn < len(position.turns) else ()
    roll = random.randrange(len(throws) + 1)
    count = len(throws[roll].dice) if roll < len(throws) and random.random() < 0.8 else random.randint(1, 5)
    seats = list(position.roster.seats)
    kinds = (
        "undo undo undo redo redo correct_roll correct_roll correct_roll correct_turn insert_roll "
        "discard_roll skip set_current give_turn split_turn merge_turns insert_turn delete_turn join leave "
        "rename reorder answer answer take_hit pass_hit give_hit undo_hit roll_off skip_roll_off "
        "score_turn hold_die hold_die undo undo redo"
    )
    action = {
        "type": random.choice(kinds.split()),
        "turn": turn,
        "place": random.randrange(5),
        "held": random.random() < 0.7,
        "roll": roll,
        "player": random.choice(seats),
        "dice": [random.choice([1, 1, 2, 3, 4, 5, 6]) for _ in range(count)],
        "die": random.randint(1, 6),
        "points": random.choice([0, 200, 650, 3000]),
        "shift": random.random() < 0.5,
        "end_turn": random.random() < 0.3,
        "name": random.choice(["Ann", "Bo", "Cy", "Di", "Ed"]),
        "seats": random.sample(seats, len(seats)),
        "choice": random.choice(["throw", "ignore", "ignore", "bank", "pass", "rethrow", "amend"]),
    }
    if len(position.turns) > 12 and random.random() < 0.03:
        action["type"] = "end_game"
    if action["type"] == "correct_roll" and random.random() < 0.8:
        del action["points"]
    return only_its_own(action | {"bank": random.random() < 0.5})


def random_sighting(random, position):
    count = random.choice([position.rules.dice, position.dice_to_throw, random.randint(1, 6)])
    dice = tuple(sorted(random.randint(1, 6) for _ in range(count)))
    aside = position.pending.dice[: random.randint(0, 5)] if position.pending else ()
    odds = tuple(random.uniform(-1, 8) for _ in dice) + tuple(random.uniform(-9, 0) for _ in aside)
    return Sighting(
        dice,
        aside,
        doubt=random.choice(["", "", "", "Too dark."]),
        at=random.uniform(0, 40),
        odds=random.uniform(-2, 9),
        die_odds=random.choice([(), odds]),
        unread=random.choice([0, 0, 1]),
        arm=random.choice([None, 0, 2, -2]),
        after_gap=random.random() < 0.05,
        maybe_sun=position.rules.variant == "wimpout" and random.random() < 0.3,
    )
