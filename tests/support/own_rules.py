"""Games with piggybacking, an adjustment and a change of the rules."""

from tests.support.playing import adjust, new_rules

REASON = '=cmd|"<b>Zoë\'s</b>", 5 & 6'  # a formula, markup, and what a CSV file must quote


def game_with_an_offer(client):
    """Returns the id of a game in which Ann has banked 500 with two dice left."""
    id = client.new_game("farkle", piggyback=True, piggyback_penalty=200, opening=0)
    client.act(id, "444123", "bank")
    return id


def eventful_game(client):
    """Returns the id of that game after a take-over, an adjustment, a new target and a farkle."""
    id = game_with_an_offer(client)
    client.act(id, "53", "bank", adjust(1, -500, REASON), new_rules(target=5000), "4")
    return id
