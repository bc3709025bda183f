"""Dates and numbers as the pages write them."""

import time
from datetime import date


def day_in_words(day: date) -> str:
    """Returns, for example, "Saturday 14 June 2025"."""
    return f"{day:%A} {day.day} {day:%B} {day.year}"


def date_and_time(seconds: float) -> str:
    """Returns a Unix time in this computer's zone, as "14 Jun 2025, 20:00"."""
    return time.strftime("%d %b %Y, %H:%M", time.localtime(seconds))


def plural(count: int, noun: str) -> str:
    """Returns "1 win" or "2 wins", for a noun that takes an s."""
    return f"{count:,} {noun}{'s' * (count != 1)}"


def signed(points: int) -> str:
    """Returns points with a plus sign or a true minus sign."""
    return f"{points:+,}".replace("-", "−")
