"""A rendered game that scores itself, at a table of its own that saves nothing."""

from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from scorer.errors import Refused
from scorer.game.game import new_game
from scorer.play.actions import Bank
from scorer.rules.presets import ZONK
from vision.sources.video import Video
from web.live.table import Table
from web.storage.changes import ChangeCounter

DEMO = "demo"  # its game's id
DEMO_FILM = Path(__file__).parents[1] / "demo.mp4"
DEMO_RULES = replace(ZONK, name="Zonk (demo)", target=2000, ending="last_turn")
DEMO_PLAYERS = ("Ann", "Bo", "Cy")


def demo_table(changes: ChangeCounter) -> Table:
    """Returns a table whose camera plays the demo's film. The last turn is banked when the film ends."""
    table = Table(None, changes)
    table.games.start(new_game(DEMO_RULES, DEMO_PLAYERS), DEMO)

    def last_bank() -> None:
        with suppress(Refused):
            table.games.act(DEMO, Bank())

    table.watcher.on_end = last_bank
    table.watcher.use(Video(str(DEMO_FILM)))
    return table
