"""200 SIGKILLs in mid-play. It stops at the first move that is lost or half made."""

from tempfile import TemporaryDirectory

from tests.support.kills import survive_kills


def run():
    with TemporaryDirectory() as folder:
        print(f"  200 kills, {survive_kills(folder, 200):,} acknowledged moves, none lost")
