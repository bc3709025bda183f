"""Takes what was read in a shrunk or cropped picture back to the pixels of the whole one."""

from dataclasses import replace

from vision.reader.reading import Die, Reading


def moved(die: Die, times: int = 1, dx: float = 0, dy: float = 0) -> Die:
    """Returns the die with its pips, scaled by `times` and then shifted."""
    pips = tuple((x * times + dx, y * times + dy) for x, y in die.pips)
    return replace(die, x=die.x * times + dx, y=die.y * times + dy, size=die.size * times, pips=pips)


def enlarged(reading: Reading, times: int) -> Reading:
    return Reading.of((moved(die, times) for die in reading.found), reading.stray)
