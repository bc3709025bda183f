"""Who has won what, tonight and ever, and who the regulars are."""

import time
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from web.live.table import Table
from web.storage.evening import evening_began
from web.storage.summaries import Result, Summary


@dataclass
class Place:
    name: str
    wins: int = 0
    games: int = 0
    best: int | None = None  # final score


def spellings(names: Iterable[str]) -> dict[str, str]:
    """How to write each name, by its folded form: as it is written most, and with a capital if ever."""
    counts = Counter(names)
    least_liked_first = sorted(counts, key=lambda name: (not name.islower(), counts[name]))
    return {name.casefold(): name for name in least_liked_first}


def regulars(summaries: Sequence[Summary], most: int) -> list[str]:
    """The players of the latest game first, and then whoever has played most."""
    names = [name for summary in summaries for name, _ in summary.scores]
    latest = [name.casefold() for summary in summaries[:1] for name, _ in summary.scores]
    usual = [name for name, _ in Counter(map(str.casefold, names)).most_common()]
    written = spellings(names)
    return [written[name] for name in dict.fromkeys(latest + usual)][:most]


def standings(results: Sequence[Result]) -> list[Place]:
    """Most wins first, and among equals whoever needed fewer games."""
    written = spellings(name for result in results for name, _ in result.summary.scores)
    places = {folded: Place(name) for folded, name in written.items()}
    for result in results:
        for name, total in result.summary.scores:
            place = places[name.casefold()]
            place.games += 1
            place.wins += name == result.summary.winner
            place.best = total if place.best is None else max(place.best, total)
    return sorted(places.values(), key=lambda place: (-place.wins, place.games, -(place.best or 0)))


def by_kind(results: Iterable[Result]) -> dict[str, list[Result]]:
    """By the name of their rules, since a score in one game says nothing in another."""
    kinds = defaultdict(list)
    for result in results:
        kinds[result.summary.rules].append(result)
    return kinds


def tonight(table: Table) -> dict[str, list[Place]]:
    results = table.games.logs.results(since=evening_began(time.time()))
    return {kind: standings(games) for kind, games in by_kind(results).items()}


def tonight_at(table: Table, kind: str) -> list[Place]:
    return tonight(table).get(kind, [])
