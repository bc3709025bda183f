"""Short ways to play a game in a test."""

import re
import time
from dataclasses import replace

from scorer import FARKLE, WIMPOUT, ZONK, Refused
from scorer.game.evidence import CERTAIN, SeenDie, Sighting
from scorer.game.game import new_game
from scorer.play.actions import ACTIONS, parse_action
from scorer.play.decisions import decide, decide_photo, decide_sighting
from scorer.rules.settings import NEED_SIX_DICE
from tests.support.api import as_action


def start(rules=ZONK, players=("Ann", "Bo"), **options):
    return new_game(replace(rules, **options), players)


def play(game, action, now=0.0):
    """The game after an action that is given as in the HTTP API."""
    return decide(game, parse_action(action), now).game


def after(game, *moves, now=None):
    """They come ten seconds after the camera's last sight, unless they have a time of their own."""
    now = (
        max((seen.at + 10 for seen in game.position.sightings.values()), default=0.0) if now is None else now
    )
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


def sighting(sight, odds=CERTAIN, die_odds=(), covered="", cocked=False, **details):
    """In "2?5a4|11", a 2 that may be a 5, an unknown face and a 4 were thrown, with 1-1 lying aside."""
    thrown, _, aside = (re.findall(r"\d\?\d|\w", part) for part in sight.partition("|"))
    die_odds = die_odds or (CERTAIN,) * len(thrown) + (-CERTAIN,) * len(aside)
    dice = []
    for die, log_odds in zip(thrown + aside, die_odds, strict=True):
        if die.isalpha():
            dice.append(SeenDie((), log_odds, crop=die.encode()))
        else:
            chances = ((int(die[0]), 0.65), (int(die[2]), 0.35)) if die[1:] else ((int(die), 1.0),)
            dice.append(SeenDie(chances, log_odds, cocked=cocked and len(dice) == len(thrown) - 1))
    dice += [SeenDie(((int(die), 1.0),), -CERTAIN, covered=True) for die in covered]
    return Sighting(tuple(dice), throw_log_odds=odds, **details)


def saw(game, *sights, at=None, **details):
    """Each sight comes five seconds after the last, unless it is `at` a time of its own."""
    for sight in sights:
        now = (
            max((seen.at + 5 for seen in game.position.sightings.values()), default=1000.0)
            if at is None
            else at
        )
        game = decide_sighting(game, sighting(sight, at=now, **details), now).game
    return game


def photographed(game, dice, at=1010.0):
    return decide_photo(game, sighting(dice, photo=True, at=at), at).game


def see_in(games, id, seen):
    """Gives a stored game a sighting, as its camera would."""
    with games.locked(id) as game:
        games.store(id, decide_sighting(game, seen, time.time()))


def in_doubt_after_a_clear(clear):
    """Then 1-2-3-4-6 is thrown, by an arm that is not quite where Ann's was."""
    return saw(saw(start(), clear, arm=0.0), "12346", arm=0.7)


def thrown(game):
    return ["".join(map(str, throw.dice)) for turn in game.position.turns for throw in turn.throws]


def owners(game):
    return [turn.player for turn in game.position.turns]


def totals(game):
    return [score.total for score in game.position.standing.scores]


def piggybacking(rules=FARKLE, players=("Ann", "Bo", "Cy"), **options):
    """A game with piggybacking, in which nobody needs an opening score."""
    return start(rules, players, **{"piggyback": True, "opening": 0, **options})


def answer(choice, dice="", **more):
    return {"type": "answer", "choice": choice, **({"dice": digits(dice)} if dice else {}), **more}


def adjust(player, points, reason=""):
    return {"type": "adjust", "player": player, "points": points, "reason": reason}


def new_rules(**options):
    return {"type": "change_rules", "options": options}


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
    is_wimpout = random.random() < 0.35
    rules = random_wimpout(random) if is_wimpout else random_rules(random, dice=random.choice([5, 5, 6]))
    penalties = {key: random.choice([0, rules.step]) for key in ("zonk_penalty", "piggyback_penalty")}
    return replace(rules, piggyback=random.random() < 0.5, **penalties)


def random_options(random, position):
    """For a change of the rules in mid-game."""
    step = position.first_rules.step
    choices = {
        "target": [0, 20 * step, 40 * step, 100 * step],
        "rounds": [0, position.round_number, position.round_number + 1],
        "ending": ["at_once", "last_turn", "finish_round", "last_licks"],
        "exact_finish": [False, True],
        "opening": [0, 7 * step],
        "minimum_bank": [0, 6 * step],
        "zonk_penalty": [0, step],
        "three_zonks": [0, 10 * step],
        "floor_at_zero": [False, True],
        "piggyback": [False, True, True],
        "piggyback_penalty": [0, 2 * step],
        "hits": ["off", "total", "turn"],
        "hit_every": [300, 1000],
    }
    return {key: random.choice(choices[key]) for key in random.sample(sorted(choices), 2)}


def random_move(random, position):
    if position.pending:
        if not position.why_no_bank and random.random() < 0.45:
            return {"type": "bank"}
        return {"type": "hold", "dice": random.choice(position.holds).dice}
    if position.offer and random.random() < 0.3:
        return {"type": "take_over"}
    count = (
        position.offer.turn_state.dice if position.offer and random.random() < 0.5 else position.dice_to_throw
    )
    dice = [random.randint(1, 6) for _ in range(count)]
    if random.random() < 0.02:
        dice = dice[:1] * len(dice)
    elif (
        dice[0] == 3
        and position.turn_state.sun
        and not (position.turn_state.sun_held or position.turn_state.kept)
    ):
        dice[0] = 0
    return {"type": "roll", "dice": dice}


def only_its_own(action):
    """Without the fields that its type does not have."""
    known = {"type", *ACTIONS[action["type"]].__struct_encode_fields__}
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
        "score_turn hold_die hold_die undo undo redo take_over correct_take_over adjust adjust "
        "correct_adjustment delete_adjustment change_rules change_rules"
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
        "taken": random.random() < 0.5,
        "adjustment": random.randint(0, len(position.roster.adjustments)),
        "reason": random.choice(["", "=1+1", "Zoë's <b>forfeit</b>"]),
        "options": random_options(random, position),
    }
    if "adjust" in action["type"] and random.random() < 0.5:
        action["points"] *= -1
    if len(position.turns) > 12 and random.random() < 0.03:
        action["type"] = "end_game"
    if action["type"] == "correct_roll" and random.random() < 0.8:
        del action["points"]
    return only_its_own(action | {"bank": random.random() < 0.5})


def random_sighting(random, position, at=None):
    """Mostly of a size that the game allows. Otherwise a die short, a late die, or anything at all."""
    sizes = [position.rules.dice, *position.next_sizes]
    count = (
        random.choice([random.choice(sizes)] * 4 + [random.choice(sizes) - 1, 1, random.randint(1, 6)]) or 1
    )
    dice = [str(random.randint(1, 6)) for _ in range(count)]
    if random.random() < 0.3:
        dice[0] = random.choice(["a", *(f"{dice[0]}?{other}" for other in "156" if other != dice[0])])
    elif position.rules.variant == "wimpout" and dice[0] == "3":
        dice[0] = "3?0"
    last = position.last_throw.dice if position.last_throw else ()
    aside = last[: random.choice([0, 0, len(last), max(0, len(last) - count), random.randint(0, 5)])]
    odds = tuple(random.uniform(0, 12) for _ in dice) + tuple(random.uniform(-12, -0.1) for _ in aside)
    return sighting(
        "".join(dice) + "|" + "".join(map(str, aside)),
        odds=random.uniform(-2, 12),
        die_odds=random.choice([(), odds]),
        cocked=random.random() < 0.03,
        at=random.uniform(0, 40) if at is None else at,
        unread=random.choice([0, 0, 0, 1]),
        arm=random.choice([None, 0, 2, -2]),
        after_gap=random.random() < 0.03,
    )
