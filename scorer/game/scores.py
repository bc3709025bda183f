"""One player's score, and what a bank, a zonk, an adjustment or new rules do to it."""

from typing import NamedTuple

from scorer.rules.settings import Rules

ZONKS_FOR_A_PENALTY = 3


class Score(NamedTuple):
    total: int
    opened: bool
    zonks_running: int = 0
    hits_earned: int = 0
    hit_marks: int = 0  # the multiples of `hit_every` that the total has passed, and that earn no further hit
    since: float = -1  # the turn that made this total, which settles a tie. An adjustment lies between two
    has_played: bool = False  # a turn that was skipped is none
    has_banked: bool = False
    has_gained: bool = False  # by a bank or an adjustment, and so is on the board whatever the opening score


def penalty_for(rules: Rules, score: Score, further: int = 0) -> int:
    """Returns what a zonk would cost now beyond the stake, with any `further` penalty."""
    is_third = score.zonks_running + 1 == ZONKS_FOR_A_PENALTY
    penalty = rules.zonk_penalty + rules.three_zonks * is_third + further
    return min(penalty, max(0, score.total)) if rules.floor_at_zero else penalty


def most_to_bank(rules: Rules, score: Score) -> int | None:
    """Returns the limit that an exact finish sets. A total that was adjusted to the target has none."""
    return rules.target - score.total if rules.exact_finish and score.total < rules.target > 0 else None


def why_void(rules: Rules, score: Score, points: int) -> str:
    """Returns why a bank of so many points does not count, or nothing if it does."""
    least, most = rules.least_to_bank(score.opened), most_to_bank(rules, score)
    if points < least:
        return f"{points:,} is short of the {least:,} needed"
    return f"{points:,} would pass the target" if most is not None and points > most else ""


def _marks(rules: Rules, total: int) -> int:
    return max(0, total) // rules.hit_every if rules.hits == "total" else 0


def _raised(rules: Rules, score: Score, points: int, when: float) -> Score:
    """Adds points, with the hits that they earn. Points won back after a penalty do not earn one twice."""
    total = score.total + points
    marks = max(score.hit_marks, _marks(rules, total))
    hits = score.hits_earned + marks - score.hit_marks
    return score._replace(
        total=total, opened=True, hits_earned=hits, hit_marks=marks, since=when, has_gained=True
    )


def banked(rules: Rules, score: Score, points: int, turn: int) -> Score:
    score = _raised(rules, score, points, turn)
    hits = score.hits_earned + (points // rules.hit_every if rules.hits == "turn" else 0)
    return score._replace(zonks_running=0, hits_earned=hits, has_banked=True)


def zonked(score: Score, penalty: int, turn: int) -> Score:
    running = (score.zonks_running + 1) % ZONKS_FOR_A_PENALTY
    since = turn if penalty else score.since
    return score._replace(total=score.total - penalty, zonks_running=running, since=since)


def adjusted(rules: Rules, score: Score, points: int, when: float) -> Score:
    """Applies an adjustment. Hits follow the total both ways, as they do after a correction."""
    if points > 0:
        return _raised(rules, score, points, when)
    total = score.total + points
    lost = _marks(rules, score.total) - _marks(rules, total)
    hits = max(0, score.hits_earned - lost)
    return score._replace(total=total, hits_earned=hits, hit_marks=score.hit_marks - lost, since=when)


def carried_over(rules: Rules, score: Score, points: int, when: float) -> Score:
    """Applies a starting score. Turns on paper were turns too, and their hits were settled there."""
    after = adjusted(rules, score, points, when)
    return after._replace(hits_earned=score.hits_earned, has_played=True, has_banked=True)


def under_new_rules(old: Rules, new: Rules, score: Score) -> Score:
    """Returns a score as new rules find it.

    Points that were made earlier earn no hit now, and zonks before a penalty came do not count for it.
    """
    if (old.hits, old.hit_every) != (new.hits, new.hit_every):
        score = score._replace(hit_marks=_marks(new, score.total))
    if new.three_zonks and not old.three_zonks:
        score = score._replace(zonks_running=0)
    return score._replace(opened=score.has_gained or not new.opening)
