"""What a decision costs early and late in a game, and how long after the dice's rest each throw shows.

The wait is by the film's clock, on the path of live games.
ZONKCAM_FILMS names a folder of rehearsed games, each with its truth beside it.
"""

import json
import os
from itertools import cycle
from pathlib import Path
from statistics import median

from scorer.game.game import new_game
from scorer.play.decisions import decide_sighting
from scorer.rules.presets import PRESETS
from tests.benchmarks.timing import cpu
from tests.support.playing import sighting, start
from vision.reader.reader import shipped_reader
from vision.sources.video import video_frames
from web.live.replay import Replay
from web.live.scorekeeper import Scorekeeper

GOAL = 0.4
EARLY = 0.5  # the last die can creep for so long after it is plain what it shows


def report_times(film, setup):
    game = new_game(PRESETS[str(setup["rules"])], list("ABCDEFGH"[: setup["seats"]]))
    pad, times = Replay(game), []
    keeper = Scorekeeper(shipped_reader(), pad)
    for frame in pad.clocked(video_frames(film)):
        keeper.see(frame)
        times += [frame.t] * (keeper.throws - len(times))
    return times, game.position.rules.dice


def costs():
    """The median CPU time of a decision about turns 10 and 1,000, taken in turn for an even load.

    Each third turn has a question that nobody answers.
    """
    game, cases = start(target=10**6, players=("Ann", "Bo", "Cy")), {10: [], 1000: []}
    for step, sight in zip(range(1400), cycle(["12346", "2345|1", "11234?5", "22346"])):
        seen = sighting(sight, at=10.0 * step, odds=8)
        for turn in cases:
            cases[turn] += [(game, seen, seen.at)] * (turn <= len(game.position.turns) < turn + 12)
        game = decide_sighting(game, seen, seen.at).game
    times = [
        [cpu(decide_sighting, *case) for case in pair]
        for pair in 5 * list(zip(*cases.values(), strict=False))
    ]
    return [median(column) for column in zip(*times, strict=True)]


def run():
    early, late = costs()
    print(f"  a decision at turn 1,000: {late:.1f} ms, at turn 10: {early:.1f} ms, ratio {late / early:.2f}")
    if not (folder := os.environ.get("ZONKCAM_FILMS")):
        print("  skipped: ZONKCAM_FILMS names no folder of films")
        return
    whole, short = [], []
    for film in sorted(Path(folder).glob("*.mp4")):
        truth = json.loads(film.with_suffix(".json").read_text())
        times, hand = report_times(film, truth["setup"])
        throwers = [turn["player"] for turn in truth["turns"] for _ in turn["rolls"]]
        habits = truth["setup"].get("people") or [truth["setup"]] * truth["setup"]["seats"]
        for throw, player in zip(truth["throws"], throwers, strict=False):  # the last begins no whole turn
            delay = min(
                (t - throw["rest_s"] for t in times if t > throw["rest_s"] - EARLY), default=float("inf")
            )
            some_kept_away = habits[player]["hold"] in ("away", "other_hand") and len(throw["values"]) < hand
            (short if some_kept_away else whole).append(delay)
    for name, delays in (("as many dice came back as had left", whole), ("held dice were taken away", short)):
        if delays:
            print(
                f"  {name}: {sum(delay <= GOAL for delay in delays)} of {len(delays)} within {GOAL} s, "
                f"median {median(delays):.2f} s"
            )
