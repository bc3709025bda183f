"""Records with 500 finished games, beside working every game's figures out for the page."""

import http.client
import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from scorer import FARKLE, FIVE_THOUSAND, ZONK
from scorer.play.actions import parse_action
from scorer.play.decisions import Outcome, decide
from tests.benchmarks.server import get
from tests.benchmarks.timing import timed
from tests.support.client import Client
from tests.support.playing import random_move, start
from tests.support.running import Running, eventually
from web.live.dashboard import Dashboard

GAMES = 500
REGULARS = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")


def file_games(dashboard):
    chance, events = random.Random(0), 0
    for number in range(GAMES):
        first = game = start(chance.choice([ZONK, FIVE_THOUSAND, FARKLE]), chance.sample(REGULARS, 4))
        log, began = [], time.time() - 3600 * (GAMES - number)
        while game.position.current is not None:
            played, game = decide(game, parse_action(random_move(chance, game.position)), began)
            log += played
        dashboard.table.games.file(first.position, Outcome(tuple(log), game))
        events += len(log)
    return events


def kept(folder):
    with closing(sqlite3.connect(Path(folder) / "zonkcam.sqlite3")) as database:
        return database.execute("SELECT count(*) FROM figures").fetchone()[0]


def run():
    with TemporaryDirectory() as folder:
        with closing(Dashboard(Path(folder))) as dashboard:
            print(f"  {GAMES} games of four players, {file_games(dashboard):,} events")
            baseline = timed(Client(dashboard).get, "/records")
            dashboard.table.database.run("DELETE FROM figures")
        serve = "serve", "--data", folder, "--camera", "none"
        with Running(*serve):
            catching_up = timed(eventually, lambda: kept(folder) == GAMES, 600)
        with Running(*serve) as server:
            connection = http.client.HTTPConnection("127.0.0.1", server.port)
            first, *later = (timed(get, connection, "/records") for _ in range(6))
            home = median(timed(get, connection, "/") for _ in range(5))
    print(f"  Records: {first:.0f} ms first after a start, then {median(later):.0f} ms. Home: {home:.0f} ms")
    print(f"  baseline, working every game out for the page: {baseline:.0f} ms")
    print(f"  games from an earlier release are worked out once, in the background: {catching_up:.0f} ms")
