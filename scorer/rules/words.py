"""What each game calls a throw in which nothing scores."""

from typing import NamedTuple


class Words(NamedTuple):
    zonk: str
    zonked: str
    zonks: str  # as in "three zonks running"


WORDS = {
    "zonk": Words("zonk", "zonked", "zonks"),
    "farkle": Words("farkle", "farkled", "farkles"),
    "zilch": Words("zilch", "zilched", "zilches"),
    "wimpout": Words("wimpout", "wimped out", "wimpouts"),
    "bust": Words("bust", "went bust", "busts"),
}
