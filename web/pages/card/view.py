"""What a result card says of a game or of a night. `card/drawing.html` draws it, and `text` writes it."""

from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from scorer.game.game import Game
from scorer.reports.highlights import best_turns, largest_zonk
from web.live.table import Table
from web.pages.shared.colours import colours
from web.pages.shared.night import Night
from web.pages.shared.race import Race, race_of
from web.pages.shared.wording import day_in_words, plural
from web.storage.evening import night_of


class Row(NamedTuple):
    rank: int
    name: str
    colour: str
    score: str


class Highlight(NamedTuple):
    kind: str  # "best" or "worst"
    heading: str
    points: int
    who: str


class Card(NamedTuple):
    occasion: str
    date: str
    honour: str  # the first row's title, such as "Champion"
    verdict: str
    rows: list[Row]
    race: Race  # with its lines in the order of the rows
    race_caption: str
    highlights: list[Highlight]
    file_name: str
    games: Sequence[str] = ()  # a line for each, which only the text has room for

    @property
    def text(self) -> str:
        paragraphs = [
            [f"{self.occasion}, {self.date}", f"{self.honour}: {self.rows[0].name}, {self.verdict}"],
            [f"{row.rank}. {row.name}: {row.score}" for row in self.rows],
            self.games,
            [f"{each.heading}: {each.points:,}, {each.who}" for each in self.highlights],
        ]
        return "\n\n".join("\n".join(lines) for lines in paragraphs if lines)


def game_card(id: str, game: Game) -> Card:
    """Returns the card of a game that has a winner."""
    position, race = game.position, race_of(game.position)
    order, colour_of = position.ranking, colours(position.names, id)
    totals = [position.standing.scores[player].total for player in order]
    rows = [
        Row(rank, name, colour_of[name], f"{total:,}")
        for rank, name, total in zip(position.ranks_of(order), map(position.name, order), totals, strict=True)
    ]
    moments = [("best", "Best turn", turn) for turn in best_turns(position)[:1]]
    if zonk := largest_zonk(position):
        moments.append(("worst", f"Largest {position.rules.words.zonk}", zonk))
    highlights = [
        Highlight(kind, heading, turn.points, position.name(position.turns[turn.number].player))
        for kind, heading, turn in moments
    ]
    day = night_of(game.times.won_at)
    return Card(
        occasion=position.rules.name,
        date=day_in_words(day),
        honour="Winner" if order[1:] else "Solo game",
        verdict=f"{totals[0]:,} in {plural(position.round_number, 'round')}",
        rows=rows,
        race=Race(race.steps, [race.totals[player] for player in order]),
        race_caption="The race, turn by turn",
        highlights=highlights,
        file_name=f"zonkcam-{day}-{id}",
    )


def _night_highlights(table: Table, night: Night) -> Iterator[Highlight]:
    """Yields the night's best turn and its largest zonk, if it had them.

    Games score on different scales, so each is measured against the highest total in its own game.
    """
    figures = table.figures.of([game.id for game in night.contests])
    bests, worsts = [], []
    for game in (game for game in night.contests if game.id in figures):
        scale, zonk = max(1, *(finish.total for finish in game.finishes)), figures[game.id].zonk
        for finish in game.finishes:
            if own := figures[game.id].players.get(finish.on_sheet):
                who = f"{finish.name} in {game.rules}"
                best = Highlight("best", "Best turn", own.best_turn, who)
                worst = Highlight("worst", f"Largest {zonk}", own.biggest_loss, who)
                bests.append((best.points / scale, best))
                worsts.append((worst.points / scale, worst))
    for moments in (bests, worsts):
        if moments and max(moments)[0]:
            yield max(moments)[1]


def night_card(table: Table, night: Night) -> Card:
    """Returns the card of a night that has a champion."""
    places, games = night.places, night.contests
    colour_of = colours([place.name for place in places])
    merits = [(place.wins, place.beaten, place.last_win) for place in places]  # equal ones share a rank
    wins = [
        list(accumulate((game.finishes[0].name == place.name for game in games), initial=0))
        for place in places
    ]
    return Card(
        occasion="Game night",
        date=day_in_words(night.day),
        honour="Champion",
        verdict=night.verdict,
        rows=[
            Row(merits.index(merit) + 1, place.name, colour_of[place.name], plural(place.wins, "win"))
            for merit, place in zip(merits, places, strict=True)
        ],
        race=Race(list(range(len(games) + 1)), wins),
        race_caption="Wins, game by game",
        highlights=list(_night_highlights(table, night)),
        file_name=f"zonkcam-{night.day}",
        games=[
            f"{game.rules}: " + ", ".join(f"{finish.name} {finish.total:,}" for finish in game.finishes)
            for game in games
        ],
    )
