"""A game of 10,000 turns beside one of 100, through a real server."""

import http.client
import random
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from scorer.game.game import advance
from scorer.game.log import Event
from scorer.play.actions import parse_action
from scorer.play.decisions import Outcome, decide
from tests.benchmarks.server import get, move_times
from tests.benchmarks.timing import cpu, timed
from tests.support.playing import random_move, start
from tests.support.running import Running
from web.live.dashboard import Dashboard


def stored(dashboard, turns):
    chance, log = random.Random(0), []
    first = game = start(players=("Ann", "Bo", "Cy", "Di"), target=10**9)
    while game.position.turn_number < turns:
        events, game = decide(game, parse_action(random_move(chance, game.position)), 0)
        log += events
    return dashboard.table.games.file(first.position, Outcome(tuple(log), game)), game


def hit_taps():
    """Ten times as many should take ten times as long."""
    for count in (5_000, 50_000):
        taps = [Event(step, step, "", 0) for step in ("give_hit", "undo_hit") for _ in range(count)]
        print(f"  {count:,} hit taps, all undone, replay in {cpu(advance, start(), taps):.0f} ms")


def run():
    hit_taps()
    with TemporaryDirectory() as folder:
        with closing(Dashboard(Path(folder))) as dashboard:
            games = {turns: stored(dashboard, turns) for turns in (100, 10_000)}
        with Running("serve", "--data", folder, "--camera", "none") as server:
            connection, moves = http.client.HTTPConnection("127.0.0.1", server.port), {}
            for turns, (id, game) in games.items():
                opening, story = (timed(get, connection, f"/games/{id}{part}") for part in ("", "/story"))
                correction = timed(server.act, id, {"type": "correct_turn", "turn": 0, "points": 650})
                print(f"  {turns:,} turns, {game.version:,} events: opens in {opening:.0f} ms", end=", ")
                print(f"first turn corrected in {correction:.0f} ms, story in {story:.0f} ms")
            for _ in range(10):
                for turns, (id, game) in games.items():
                    times, game = move_times(server, id, game, 20)
                    games[turns], moves[turns] = (id, game), moves.get(turns, []) + times
    early, late = median(moves[100]), median(moves[10_000])
    print(f"  a move: {late:.2f} ms at turn 10,000, {early:.2f} ms at turn 100, ratio {late / early:.2f}")
