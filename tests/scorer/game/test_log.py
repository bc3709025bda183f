import random
from dataclasses import replace

import msgspec
import pytest

from scorer import Refused
from scorer.game import moves
from scorer.game.adjusting import adjustment_lines
from scorer.game.audit import audited, check_readings
from scorer.game.game import advance, new_game
from scorer.game.log import Event
from scorer.game.position import Position
from scorer.play.actions import parse_action
from scorer.play.decisions import decide, decide_sighting
from scorer.referee.asking import ask
from scorer.reports.figures import player_figures
from tests.support.playing import after, random_action, random_sighting, rules_of_any_variant


def with_dice_left(position, count):
    """A turn in play that has so many dice to throw, and may bank whatever they score."""
    while position.turn_state.dice > count:
        one_scores = (1, 2, 2, 3, 3, 4, 4, 6)[: position.turn_state.dice]
        position = moves.hold(moves.throw(position, one_scores), (1,))
    return position


def check_playable(rules, turn):
    """Alone at a table with no target or minimum, the turn's moves are made again, and come to the same."""
    position = new_game(replace(rules, opening=0, minimum_bank=0, target=10**9, rounds=0), ["Ann"]).position
    if (count := len(turn.throws[0].dice)) < rules.dice:
        assert turn.take_over, "only a take-over begins with fewer dice"
        position = with_dice_left(position, count)
    for throw in turn.throws:
        assert not position.turn_number, "the turn went on after its end"
        position = moves.throw(position, throw.dice)
        if throw.hold and position.pending:
            position = moves.hold(position, throw.hold)
    if turn.end == "bank" and not position.turn_number and not position.variant.banks_itself(throw.dice):
        position = moves.bank(position)
    assert (position.turns[0].end == "zonk") == (turn.end == "zonk")


def check_sense(position):
    fresh = Position(position.first_rules, position.roster).rewritten(0, 0, position.turns)
    assert fresh.lines == position.lines
    assert (position.current is None) == position.is_over
    assert (
        position.winner is None
        or position.standing.scores[position.winner].has_played
        or position.standing.out
    )
    ids = [item.id for turn in position.turns for item in (turn, *turn.throws)]
    assert len(ids) == len(set(ids))
    for player, score in enumerate(position.standing.scores):
        own = (
            line for turn, line in zip(position.turns, position.lines, strict=True) if turn.player == player
        )
        adjustments = (line.adjustment for line in adjustment_lines(position) if not line.void)
        adjusted = sum(each.points for each in adjustments if each.player == player)
        assert score.total == adjusted + sum(line.points - line.penalty for line in own)
        assert score.hits_earned >= 0
    assert all(each.turn <= len(position.turns) for each in position.roster.adjustments)
    for number, line in enumerate(position.lines):
        assert line.taken_over in (0, position.lines[number - 1].points if number else 0)
    if position.current is not None:
        assert position.roster.players[position.current].left is None
        assert position.current not in position.standing.out
    assert all(ask(position, id).answers for id in position.questions)


def check_entries_stand(before, action, after):
    """Every tapped Zonk and typed Total is still there, in its order, unless the action retypes it."""
    if action["type"] in ("undo", "redo"):
        return
    retyped = action["type"] in ("correct_turn", "delete_turn") or ("points" in action and "roll" in action)
    kept = [turn for number, turn in enumerate(before.turns) if not (retyped and number == action["turn"])]
    now = iter((turn.typed_points, turn.end) for turn in after.turns)
    assert all((turn.typed_points, turn.end) in now for turn in kept if turn.typed_points is not None), action


@pytest.mark.parametrize("seed", range(150))
def test_any_game_equals_its_replay_and_undo_is_an_exact_inverse(seed):
    chance = random.Random(seed)
    rules = rules_of_any_variant(chance)
    first = game = new_game(
        rules, ["Ann", "Bo", "Cy"][: chance.randint(1, 3)], roll_off=chance.random() < 0.3
    )
    log = []
    for now in range(150):
        try:
            if seed % 2 and chance.random() < 0.15:
                action = {"type": "seen"}
                events, decided = decide_sighting(game, random_sighting(chance, game.position), now)
            else:
                action = random_action(chance, game)
                events, decided = decide(game, parse_action(action), now)
        except Refused:
            continue
        before, game, log = game, decided, [*log, *events]
        assert game == advance(before, events)
        assert game.version == len(log)
        check_sense(game.position)
        check_entries_stand(before.position, action, game.position)
        if action["type"] in ("adjust", "change_rules"):
            done = before.position.turn_number
            assert not game.position.is_over
            assert game.position.lines[:done] == before.position.lines[:done]
        for turn in set(game.position.turns) - set(before.position.turns):
            if turn.throws and turn.typed_points is None:
                check_playable(rules, turn)
        if events and events[0].step == "edit":
            undone = after(game, "undo")
            assert undone.position == before.position
            assert after(undone, "redo").position == game.position
    stored = msgspec.json.decode(msgspec.json.encode(log), type=list[Event])
    check_readings(rules, stored)
    assert advance(first, stored) == audited(rules, first.position.roster, stored) == game
    assert len(player_figures(game.position)) == len(game.position.roster.players)
    while game.undo:
        game = after(game, "undo")
    assert game.position == first.position
