"""Records, a night and a player with 500 and 5,000 games, beside working each game out for the page."""

import http.client
import random
import shutil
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
from web.storage.database import FILE

GAMES, MANY_GAMES = 500, 5_000
GAMES_A_NIGHT = 5
REGULARS = ("Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal")  # and Ann, who is in every game
PAGES = {"the night": "/tonight", "a player": "/player?name=Ann", "Records": "/records", "home": "/"}
COPIES = (
    """INSERT INTO games SELECT :id, :at, :at, rules, roster,
    json_set(summary, '$.won_at', :at, '$.origin', :id) FROM games WHERE id = :of""",
    "INSERT INTO events SELECT :id, version, event, checksum FROM events WHERE game = :of",
    "INSERT INTO seals SELECT :id, version, log, summary FROM seals WHERE game = :of",
    "INSERT INTO figures SELECT :id, version, figures FROM figures WHERE game = :of",
)


def time_of(number):
    """The first games are tonight's, and later ones go back night by night."""
    return time.time() - 86400 * (number // GAMES_A_NIGHT) - number % GAMES_A_NIGHT


def file_games(dashboard):
    """Returns how many events they have."""
    chance, events = random.Random(0), 0
    for number in range(GAMES):
        first = game = start(
            chance.choice([ZONK, FIVE_THOUSAND, FARKLE]), ["Ann", *chance.sample(REGULARS, 3)]
        )
        log, began = [], time_of(number)
        while game.position.current is not None:
            played, game = decide(game, parse_action(random_move(chance, game.position)), began)
            log += played
        dashboard.table.games.file(first.position, Outcome(tuple(log), game))
        events += len(log)
    return events


def copy_games(folder):
    """Adds the same games on earlier nights, row for row, since playing them all would take long."""
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        ids = [id for (id,) in database.execute("SELECT id FROM games")]
        for number in range(GAMES, MANY_GAMES):
            for statement in COPIES:
                database.execute(
                    statement, {"of": ids[number % GAMES], "id": f"{number:08x}", "at": time_of(number)}
                )


def kept(folder):
    with closing(sqlite3.connect(Path(folder) / "zonkcam.sqlite3")) as database:
        return database.execute("SELECT count(*) FROM figures").fetchone()[0]


def serving(folder):
    return Running("serve", "--data", folder, "--camera", "none")


def page_times(path, *servers):
    """Returns each server's times for a page. They take turns, so that a busy moment slows both."""
    connections = [http.client.HTTPConnection("127.0.0.1", server.port) for server in servers]
    return zip(
        *([timed(get, connection, path) for connection in connections] for _ in range(12)), strict=True
    )


def run():
    with TemporaryDirectory() as folder:
        few, many = Path(folder, "few"), Path(folder, "many")
        with closing(Dashboard(few)) as dashboard:
            print(f"  {GAMES} games of four players, {file_games(dashboard):,} events")
            baseline = timed(Client(dashboard).get, PAGES["a player"])
            dashboard.table.database.run("DELETE FROM figures")
        with serving(few):
            catching_up = timed(eventually, lambda: kept(few) == GAMES, 600)
        copy_games(shutil.copytree(few, many))
        with serving(few) as small, serving(many) as large:
            for name, path in PAGES.items():
                (first, *later), (_, *with_many) = page_times(path, small, large)
                growth = median(with_many) / median(later)
                print(
                    f"  {name}: {first:.0f} ms first after a start, then {median(later):.0f} ms. With "
                    f"{MANY_GAMES:,} games {median(with_many):.0f} ms, {growth:.1f} times that"
                )
    print(f"  baseline, working every game out for a player's page: {baseline:.0f} ms")
    print(f"  games from an earlier release are worked out once, in the background: {catching_up:.0f} ms")
