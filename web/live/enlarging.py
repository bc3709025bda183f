"""Takes what was read in a shrunk photo back to the photo's own pixels."""

from dataclasses import replace

from vision.reader.reading import Die, Reading


def _enlarged_die(die: Die, times: int) -> Die:
    pips = tuple((x * times, y * times) for x, y in die.pips)
    return replace(die, x=die.x * times, y=die.y * times, size=die.size * times, pips=pips)


def enlarged(reading: Reading, times: int) -> Reading:
    return Reading.of((_enlarged_die(die, times) for die in reading.found), reading.stray)
