"""The games that come built in."""

from scorer.rules.settings import Rules

ZONK = Rules()
FIVE_THOUSAND = Rules(
    name="5000",
    target=5000,
    opening=350,
    ending="last_turn",
    roll_off=True,
    four_ones=0,
    five_ones=0,
    low_straight=1500,
    hits="off",
    king_title="The King",
)
PRESETS = {"zonk": ZONK, "5000": FIVE_THOUSAND}
