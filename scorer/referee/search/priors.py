"""How often things happen at a table. Every number here is the natural log of a chance, so they add up.

They are estimates, of the order seen in filmed games where those have the event. What differs from table to
table, where people sit and where their held dice go, is learned in `habits`.
"""

from math import log

# How play goes on.
BANKS, THROWS_ON = log(0.5), log(0.5)  # where both are allowed
BANKS_A_CLEAR, THROWS_ON_A_CLEAR = log(0.1), log(0.9)
FEWER_DICE = log(0.3)  # are held than could score, against holding them all
LESSER_HOLD = log(0.02)  # instead, where another hold of as many dice scores more
LESSER_HOLD_IN_VIEW = log(0.15)
HASTY_THROW = log(0.03)
OUT_OF_TURN = log(0.02)
GIVES_UP = log(0.02)  # a stake that may not be banked
HANDED_BACK = log(0.25)  # the dice, by whoever was thought to have taken them over
OTHER_START = log(0.5)  # a turn begins with the dice and the stake that it was left, if those are tempting
POOR_START = log(0.05)  # however little they are worth

# What else is done with dice.
TOYING = log(0.015)
TOYING_WITH_MORE = log(0.3)  # each further die
TOYING_WITH_A_SCORER = log(0.3)  # in mid-turn, where a die that scores no longer lies there
TOYING_BETWEEN_TURNS = log(0.3)
TOYING_AFTER_A_PAUSE = log(0.15)  # with dice left lying after a bank that nobody saw
TOYING_WITH_A_START = log(0.003)  # instead, by the player who could begin a turn with just so many
TIPPED_BY_HAND = log(0.3)  # a die that was handled shows another value than it did
LOOKS_LIKE_PLAY = log(0.05)  # dice that were only moved lie as they would after a legal hold
SET_DOWN = log(0.3)  # instead, where they could be that hold

# The dice that lie aside, each.
TIPPED_OVER = log(0.01)  # a held die shows one particular other value
HELD_UNSEEN = log(0.03)  # some are in view, and others not
SPARE_DIE = log(0.2)  # beside a throw of all the dice
EXTRA_DIE = log(0.005)  # beside a later throw, though it cannot have been held

# Dice that come late, or never.
LOST_DIE = log(0.03)  # off the table or out of sight
LOST_TOO = log(0.15)  # a second one
UNREAD_DIE = log(0.7)  # instead, when something unreadable did arrive
FALLEN_DIE = log(0.5)  # a die that turns up beside an untouched throw is one of it
AT_ONCE = log(0.1)  # it is anything else, though it came before anybody could touch the throw
FETCHED = log(0.3)  # and is set down rather than thrown
KNOCKED = log(0.2)  # each die that a late one moves
THROWN_AGAIN = log(0.002)  # one die that did not look cocked
TAKEN_MEANWHILE = log(0.05)  # each die that left the table before the throw was whole
UNSEEN_THROW = log(0.004)
UNSEEN_HOLD = log(0.2)  # and none of what was held from it lies there either

# One throw that comes twice.
TYPED_TOO = log(0.9)  # what the camera sees just after a throw was typed is that throw
PHOTOGRAPHED_AGAIN = log(0.3)

NOTHING_FITS = log(1e-4)
MISREAD = log(1e-6)  # beyond what the reader's own chances allow, as only a person can say
