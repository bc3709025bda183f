"""Restoring a backup as the manual says, and seeing what a data folder holds."""

import io
import zipfile
from contextlib import closing

from tests.support.client import Client
from web.live.dashboard import Dashboard


def restored(backup, folder):
    with zipfile.ZipFile(io.BytesIO(backup)) as archive:
        archive.extractall(folder)
    return folder


def states_in(folder):
    """Returns each game's state by its id, as a start on this folder finds them. Damage is a failure."""
    with closing(Dashboard(folder)) as dashboard:
        client = Client(dashboard)
        assert not dashboard.table.database.set_aside
        return {game["id"]: client.state(game["id"]) for game in client.get("/api/games").json["games"]}
