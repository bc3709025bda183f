"""A game in a few sentences: where it turned, its highs and lows, and each player's costliest decision."""

from collections.abc import Iterator
from heapq import nlargest
from typing import NamedTuple

from scorer.game.position import Position
from scorer.game.standings import Standing
from scorer.reports.agreed import dice_in_words
from scorer.reports.choices import OfferChoice, PlayersChoice, ThrowChoice, reviewed
from scorer.reports.highlights import best_turns, largest_zonk

_MOST_LEADS = 4  # the lead may change in every round, and only a few of those are a story
_LEAST_COST = 5  # points on average. A smaller slip is a matter of taste


class Episode(NamedTuple):
    turn: int
    player: int
    heading: str
    text: str


class Regret(NamedTuple):
    """A player's costliest decision."""

    turn: int
    cost: float
    played: str
    advised: str


def _sole_leader(standing: Standing) -> int | None:
    totals = [score.total for score in standing.scores]
    return totals.index(max(totals)) if totals.count(max(totals)) == 1 and max(totals) > 0 else None


def _changes_of_lead(position: Position) -> Iterator[tuple[int, int]]:
    """Yields each turn whose bank took the lead, with how far behind its player had been."""
    for number, (turn, line) in enumerate(zip(position.turns, position.lines, strict=True)):
        if line.points and _sole_leader(line.standing) == turn.player:
            before = position.standing_before(number)
            if _sole_leader(before) != turn.player:
                yield number, max(score.total for score in before.scores) - before.scores[turn.player].total


def _taking_the_lead(position: Position, number: int, behind: int, is_last: bool) -> Episode:
    player, points = position.turns[number].player, position.lines[number].points
    how = f"came from {behind:,} behind" if behind else "went ahead"
    heading = "Ahead for good" if is_last and player == position.winner else "The lead"
    return Episode(number, player, heading, f"{position.name(player)} banked {points:,} and {how}.")


def _turning_points(position: Position) -> Iterator[Episode]:
    """Yields the last change of the lead, and those that made up the most ground."""
    changes = list(_changes_of_lead(position)) if position.names[1:] else []
    for number, behind in nlargest(_MOST_LEADS - 1, changes[:-1], key=lambda change: change[1]):
        yield _taking_the_lead(position, number, behind, is_last=False)
    if changes:
        yield _taking_the_lead(position, *changes[-1], is_last=True)


def _highs_and_lows(position: Position) -> Iterator[Episode]:
    for best in best_turns(position)[:1]:
        player = position.turns[best.number].player
        yield Episode(
            best.number, player, "The best turn", f"{position.name(player)} banked {best.points:,}."
        )
    if zonk := largest_zonk(position):
        player, words = position.turns[zonk.number].player, position.rules.words
        text = f"{position.name(player)} {words.zonked} with {zonk.points:,} at stake."
        yield Episode(zonk.number, player, f"The largest {words.zonk}", text)


def _ending(position: Position) -> Iterator[Episode]:
    standings = [line.standing for line in position.lines]
    for number, standing in enumerate(standings):
        if standing.leader is not None:
            if not standing.over:
                name, total = position.name(standing.leader), standing.scores[standing.leader].total
                yield Episode(number, standing.leader, "The final round", f"{name} set {total:,} to beat.")
            break
    if (winner := position.winner) is not None and standings:
        last = next((n for n, standing in enumerate(standings) if standing.over), len(standings) - 1)
        total, *others = (position.standing.scores[player].total for player in position.ranking)
        margin = total - max(others, default=total)
        ahead = f", {margin:,} ahead" if margin > 0 else ""
        yield Episode(last, winner, "The win", f"{position.name(winner)} won with {total:,}{ahead}.")


def episodes(position: Position) -> list[Episode]:
    """Returns the game's turning points, best turn, largest zonk and ending, in the order of play."""
    found = [*_highs_and_lows(position), *_turning_points(position), *_ending(position)]
    return sorted(found, key=lambda episode: episode.turn)


def _about_an_offer(position: Position, choice: OfferChoice) -> tuple[str, str]:
    offer = f"{choice.offer.points:,} with {dice_in_words(choice.offer.turn_state.dice)}"
    if choice.taken:
        return f"Took over {offer}.", f"thrown all {dice_in_words(position.rules.dice)} afresh"
    return f"Passed up {offer}.", "taken over"


def _about_a_throw(position: Position, choice: ThrowChoice) -> tuple[str, str]:
    spell, advice = position.spell, choice.advice
    went = f"banked {choice.stake:,}" if choice.banked else f"threw on with {choice.stake:,} at stake"
    then = "banked" if advice.action == "bank" else "thrown on"
    advised = then if advice.hold == choice.hold else f"held {spell(advice.hold)} and {then}"
    return f"Threw {spell(choice.dice)}, held {spell(choice.hold)} and {went}.", advised


def _regret(position: Position, number: int, choice: PlayersChoice) -> Regret:
    if isinstance(choice, OfferChoice):
        played, advised = _about_an_offer(position, choice)
    else:
        played, advised = _about_a_throw(position, choice)
    text = f"The coach would have {advised}, for {choice.cost:,.0f} more on average."
    return Regret(number, choice.cost, played, text)


def regrets(position: Position) -> dict[int, Regret]:
    """Returns each player's costliest decision. One who never strayed from the coach has none."""
    found: dict[int, Regret] = {}
    for number, turn in enumerate(position.turns):
        for choice in review.choices if (review := reviewed(position, number)) else ():
            if choice.cost > (found[turn.player].cost if turn.player in found else _LEAST_COST):
                found[turn.player] = _regret(position, number, choice)
    return found
