"""What the rendered players score. It shares no code with `scorer`, so that each is a check on the other."""

from collections import Counter

from vision.synthetic.rehearsal.setups import Rules

OPENING: dict[Rules, int] = {"zonk": 0, "5000": 350, "farkle": 500}
_SINGLES = {1: 100, 5: 50}
_FARKLE_ALIKE = {4: 1000, 5: 2000, 6: 3000}
_FARKLE_SIXES = {(1,) * 6: 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}  # by the sizes of their sets
_ZONK_ONES = {4: 2500, 5: 10000}


def _set_points(rules: Rules, face: int, count: int) -> int:
    """Returns what so many dice of one face are worth, or 0 if one of them does not score."""
    single = _SINGLES.get(face, 0)
    if rules == "farkle":
        triple = 300 if face == 1 else 100 * face
        return triple if count == 3 else _FARKLE_ALIKE.get(count, count * single)
    if rules == "zonk" and face == 1 and count in _ZONK_ONES:
        return _ZONK_ONES[count]
    if count % 3 and not single:
        return 0
    return count // 3 * (1000 if face == 1 else 100 * face) + count % 3 * single


def points(rules: Rules, dice: list[int]) -> int:
    """Returns what a hold is worth, or 0 if one of its dice does not score."""
    if rules == "5000" and sorted(dice) == [1, 2, 3, 4, 5]:
        return 1500
    counts = Counter(dice)
    sets = [_set_points(rules, face, count) for face, count in counts.items()]
    whole = _FARKLE_SIXES.get(tuple(sorted(counts.values())), 0) if rules == "farkle" else 0
    return max(whole, sum(sets) * all(sets))
