"""Records, a night and a player with 500 and 5,000 games, beside working each game out for the page."""

import http.client
import random
import sqlite3
import time
from contextlib import closing
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from scorer import FARKLE, FIVE_THOUSAND, ZONK
from scorer.game.game import advance
from scorer.play.actions import parse_action
from scorer.play.decisions import Outcome, decide
from tests.benchmarks.server import get
from tests.benchmarks.timing import timed
from tests.support.client import Client
from tests.support.playing import random_move, start
from tests.support.running import Running, eventually
from web.live.dashboard import Dashboard

GAMES, MANY_GAMES = 500, 5_000
GAMES_A_NIGHT = 5
REGULARS = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")  # and Ann, who is in every game
PAGES = {"the night": "/tonight", "a player": "/player?name=Ann", "Records": "/records", "home": "/"}


def time_of(number):
    """The first games are tonight's, and later ones go back night by night."""
    return time.time() - 86400 * (number // GAMES_A_NIGHT) - number % GAMES_A_NIGHT


def file_games(dashboard):
    """Returns each one's id, its start and its log."""
    chance, filed = random.Random(0), []
    for number in range(GAMES):
        first = game = start(
            chance.choice([ZONK, FIVE_THOUSAND, FARKLE]), ["Ann", *chance.sample(REGULARS, 3)]
        )
        log, began = [], time_of(number)
        while game.position.current is not None:
            played, game = decide(game, parse_action(random_move(chance, game.position)), began)
            log += played
        filed.append((dashboard.table.games.file(first.position, Outcome(tuple(log), game)), first, log))
    return filed


def file_again(dashboard, filed):
    """The same games on earlier nights, each with the figures that have been worked out for it."""
    database = dashboard.table.database
    database.read("PRAGMA synchronous = OFF")  # only the filling is hurried
    for number in range(GAMES, MANY_GAMES):
        (original, first, log), began = filed[number % GAMES], time_of(number)
        events = tuple(replace(event, at=began) for event in log)
        id = dashboard.table.games.file(first.position, Outcome(events, advance(first, events)))
        database.run(
            "INSERT INTO figures SELECT ?, version, figures FROM figures WHERE game = ?", id, original
        )


def kept(folder):
    with closing(sqlite3.connect(Path(folder) / "zonkcam.sqlite3")) as database:
        return database.execute("SELECT count(*) FROM figures").fetchone()[0]


def page_times(serve):
    """Returns each page's first time after a start, and the median of five more."""
    with Running(*serve) as server:
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        times = {name: [timed(get, connection, path) for _ in range(6)] for name, path in PAGES.items()}
    return {name: (first, median(later)) for name, (first, *later) in times.items()}


def run():
    with TemporaryDirectory() as folder:
        with closing(Dashboard(Path(folder))) as dashboard:
            filed = file_games(dashboard)
            print(f"  {GAMES} games of four players, {sum(len(log) for *_, log in filed):,} events")
            baseline = timed(Client(dashboard).get, PAGES["a player"])
            dashboard.table.database.run("DELETE FROM figures")
        serve = "serve", "--data", folder, "--camera", "none"
        with Running(*serve):
            catching_up = timed(eventually, lambda: kept(folder) == GAMES, 600)
        few = page_times(serve)
        with closing(Dashboard(Path(folder))) as dashboard:
            file_again(dashboard, filed)
        many = page_times(serve)
    for name in PAGES:
        (first, later), (_, with_many) = few[name], many[name]
        print(
            f"  {name}: {first:.0f} ms first after a start, then {later:.0f} ms. With {MANY_GAMES:,} games, "
            f"{with_many:.0f} ms: {with_many / later:.1f} times as long"
        )
    print(f"  baseline, working every game out for a player's page: {baseline:.0f} ms")
    print(f"  games from an earlier release are worked out once, in the background: {catching_up:.0f} ms")
