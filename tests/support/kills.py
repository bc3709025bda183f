"""Kills the server in mid-play, and checks what it knows when it is back."""

import http.client
import random
import signal
import threading

from tests.support.playing import after, random_move, start
from tests.support.running import serving
from web.formats.state import state_json


def survive_kills(folder, kills, seed=0):
    """Plays random moves and kills the server so many times. Returns how many moves were acknowledged.

    After each restart the game must have every acknowledged move, and the one without an answer whole or not
    at all.
    """
    chance, game, id, unanswered, acknowledged = random.Random(seed), start(target=10**9), None, None, 0
    for kill in range(kills + 1):
        with serving(folder) as server:
            id = id or server.new_game(target=10**9)
            state = server.state(id)
            if state["version"] == game.version + 1:
                game = after(game, unanswered)
            expected = state_json(id, game)
            assert [state[key] for key in ("version", "current", "players")] == [
                expected[key] for key in ("version", "current", "players")
            ]
            assert state["turn"] == expected["turn"] | {
                "roll": game.position.pending and list(game.position.pending.dice)
            }
            if kill == kills:
                break
            killing = threading.Timer(chance.uniform(0.01, 0.15), server.process.kill)
            try:
                for move in range(5000):
                    server.act(id, unanswered := random_move(chance, game.position))
                    game, acknowledged = after(game, unanswered), acknowledged + 1
                    if not move:  # or a busy machine would be killed before it had stored anything
                        killing.start()
            except (OSError, http.client.HTTPException, ValueError):
                server.stop(signal.SIGKILL)
    return acknowledged
