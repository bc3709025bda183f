import random

import msgspec
import pytest

from scorer import Refused
from scorer.game.audit import audited
from scorer.game.game import advance, new_game
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.play.actions import parse_action
from scorer.play.decisions import decide, decide_sighting
from scorer.referee.queue import answer, question
from scorer.reports.figures import player_figures
from scorer.rules.holds import is_legal
from tests.support.playing import after, random_action, random_rules, random_sighting


def check_sense(position):
    fresh = Position(position.rules, position.roster).rewritten(0, 0, position.turns)
    assert fresh.lines == position.lines
    assert (position.current is None) == (position.winner is not None)
    ids = [item.id for turn in position.turns for item in (turn, *turn.throws)]
    assert len(ids) == len(set(ids))
    for player, score in enumerate(position.standing.scores):
        own = (
            line for turn, line in zip(position.turns, position.lines, strict=True) if turn.player == player
        )
        assert score.total == sum(line.points - line.penalty for line in own)
    for turn in position.turns:
        assert all(is_legal(position.rules, throw.dice, throw.hold) for throw in turn.throws if throw.hold)
    asked = question(position)
    assert bool(asked) == bool(position.waiting)
    for reply in asked.answers if asked else ():
        assert len(answer(position, reply).waiting) < len(position.waiting)


@pytest.mark.parametrize("seed", range(150))
def test_any_game_equals_its_replay_and_undo_is_an_exact_inverse(seed):
    chance = random.Random(seed)
    rules = random_rules(chance, dice=chance.choice([5, 5, 6]))
    first = game = new_game(
        rules, ["Ann", "Bo", "Cy"][: chance.randint(1, 3)], roll_off=chance.random() < 0.3
    )
    log = []
    for now in range(150):
        try:
            if seed % 2 and chance.random() < 0.15:
                events, decided = decide_sighting(game, random_sighting(chance, game.position), now)
            else:
                events, decided = decide(game, parse_action(random_action(chance, game)), now)
        except Refused:
            continue
        before, game, log = game, decided, [*log, *events]
        assert game == advance(before, events)
        assert game.version == len(log)
        check_sense(game.position)
        if events and events[-1].step == "edit":
            undone = after(game, "undo")
            assert undone.position == before.position
            assert after(undone, "redo").position == game.position
    stored = msgspec.json.decode(msgspec.json.encode(log), type=list[Event])
    assert advance(first, stored) == audited(rules, first.position.roster, stored) == game
    assert len(player_figures(game.position)) == len(game.position.roster.players)
    while game.undo:
        game = after(game, "undo")
    assert game.position == first.position
