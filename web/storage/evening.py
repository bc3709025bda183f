"""Where one evening of games ends and the next begins."""

from datetime import datetime, timedelta

_DAWN = 6  # o'clock. A game at three in the morning belongs to the night before


def evening_began(now: float) -> float:
    day = datetime.fromtimestamp(now) - timedelta(hours=_DAWN)
    return day.replace(hour=_DAWN, minute=0, second=0, microsecond=0).timestamp()
