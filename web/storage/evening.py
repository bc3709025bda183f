"""Where one night of games ends and the next begins."""

from datetime import date, datetime, timedelta

_DAWN = timedelta(hours=6)  # a game at three in the morning belongs to the night before
_EARLIEST = 2 * 86400  # seconds. Windows has no local time for the first hours of 1970


def night_of(moment: float) -> date:
    """Returns the day on whose evening that night began."""
    return (datetime.fromtimestamp(max(_EARLIEST, moment)) - _DAWN).date()
