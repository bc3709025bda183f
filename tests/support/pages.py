"""Reading pages and sending their forms, through the Flask client."""

import html
import re

from web.pages.shared.night import night_on, this_night


def words(response):
    """Returns a page's text, with single spaces."""
    return _text_of(response.text)


def main_words(client, path):
    """Returns the text of a page's main part, without its header and its menu."""
    return _text_of(client.get(path).text.partition("<main")[2].partition(">")[2])


def _text_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", markup)).split())


def called(client, id):
    """Returns what the spoken caller says of a game's last move."""
    return html.unescape(re.search(r'id="call"[^>]*>([^<]*)', client.get(f"/games/{id}").text)[1])


def last_form(response):
    """Returns the action and the hidden fields of a page's last form."""
    form = response.text.rpartition("<form")[2]
    fields = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', form))
    return html.unescape(re.search(r'action="([^"]*)"', form)[1]), fields


def submit(client, path, **typed):
    """Sends a page's last form with these fields, and follows where it leads."""
    action, fields = last_form(client.get(path))
    return client.post(action, data=fields | typed, follow_redirects=True)


def places(dashboard, day=None):
    """Returns a night's standings, as each player's name, wins and games."""
    night = night_on(dashboard.table, day or this_night())
    return [(place.name, place.wins, place.games) for place in night.places]


def total(points):
    return {"type": "score_turn", "points": points}


def played(client, rules="zonk", **totals):
    """Plays a game that is ended after one turn each, and returns its id."""
    id = client.new_game(rules, list(totals))
    client.act(id, *map(total, totals.values()), "end_game")
    return id
