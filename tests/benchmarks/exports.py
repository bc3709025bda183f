"""Exporting and importing games of growing length, and with growing numbers of changes of seats.

The time for each megabyte should stay the same. Parsing the same file with `json` is the baseline.
"""

import json
import random
from tempfile import TemporaryDirectory

import msgspec
import psutil

from scorer.game.log import Edit, Event
from scorer.game.records import Seating
from scorer.play.actions import parse_action
from scorer.play.decisions import decide
from tests.benchmarks.timing import cpu
from tests.support.playing import random_move, start
from tests.support.running import serving

FIRST = start(players=("Ann", "Bo", "Cy", "Di"), target=10**9)
ROUNDS = 250


def played():
    chance, game, log = random.Random(0), FIRST, []
    while game.position.turn_number < 4 * ROUNDS:
        events, game = decide(game, parse_action(random_move(chance, game.position)), 1.8e9 + chance.random())
        log += events
    return log


def export_of(log, turns, changes):
    """Repeats the played rounds, which is far quicker than playing on. Each change seats two players anew."""
    replace, roster, events = msgspec.structs.replace, FIRST.position.roster, []
    for before in range(0, turns, 4 * ROUNDS):
        for event in log:
            edit = replace(event.edit, start=before + event.edit.start, stop=before + event.edit.stop)
            events.append(replace(event, edit=edit))
            if edit.turns[-1].end and len(roster.earlier) < changes * (edit.start + 1) // turns:
                earlier = (*roster.earlier, Seating(edit.start + 2, roster.seats))
                roster = replace(roster, seats=(*roster.seats[:2], *roster.seats[:1:-1]), earlier=earlier)
                events.append(
                    Event("edit", "reorder", "", event.at, Edit(0, 0, roster=roster), event.next_id)
                )
    game = {"rules": FIRST.position.rules, "roster": FIRST.position.roster, "events": events}
    return msgspec.json.encode({"format": "zonkcam-game", "format_version": 4} | game)


def measure(data):
    with TemporaryDirectory() as folder, serving(folder) as server:
        process = psutil.Process(server.process.pid)

        def answer_and_cpu(path, body=None):
            before = sum(process.cpu_times()[:2])
            status, answer = server.request(path, body, timeout=900)
            assert status in (200, 201), answer
            return answer, sum(process.cpu_times()[:2]) - before

        state, importing = answer_and_cpu("/api/import", data)
        export, exporting = answer_and_cpu(f"/api/games/{json.loads(state)['id']}/export")
        peak = server.peak_megabytes()
    size, points = len(export) / 1e6, max(player["score"] for player in json.loads(state)["players"])
    print(f"{points:,} points, {size:.0f} MB: exported in {exporting:.1f} s of CPU, peak {peak:.0f} MB")
    print(f"    imported in {importing:.1f} s, {importing / size:.2f} s a MB", end=". ")
    print(f"Baseline: {cpu(json.loads, data) / 1000:.1f} s")


def run():
    log = played()
    for turns, changes in ((10_000, 0), (20_000, 0), (100_000, 0), (10_000, 200), (10_000, 2_000)):
        print(f"  {turns:,} turns, {changes:,} changes of seats", end=", ", flush=True)
        measure(export_of(log, turns, changes))
