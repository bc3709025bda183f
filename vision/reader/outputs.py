"""Where each fact lies in the networks' outputs. Training and reading share this."""

# The finder's planes, with a value for each cell.
CENTRE = 0  # logit of a top face's centre being in this cell
PLACE = slice(1, 4)  # its offset across and down, in cells, and log(side / FINDER_SIZE)
FINDER_PLANES = 4

# The face reader's facts about a patch. Lengths are die widths.
CLASSES = [*range(8), 14]  # logits, indexed as below. New ones go last, so that older weights can be tuned
NO_DIE, SIDE_OF_A_DIE = 0, 7
MARKED = 8  # a top face with anything but pips on it
TOPS = (1, 2, 3, 4, 5, 6, MARKED)  # all that a top face can show
OFFSET = slice(8, 10)  # of the face's centre from the patch's
LOG_SIZE = 10
LEAN = slice(11, 13)  # the face's normal as seen: sin(tilt) long
POSE = slice(OFFSET.start, LEAN.stop)
HIDDEN = 13  # logit of its being partly covered
FACE_FACTS = 15

# The mark reader gives logits of no numeral and of 1 to 6, and an embedding with a row for each turn.
NO_NUMERAL = 0
TURNS, EMBEDDING = 24, 16

# The hand finder's planes of logits, at half its input's size.
HANDS = 0  # an arm, a cup or anything else much larger than a die
FOREGROUND = 1  # something of a die's size that is not in the background model
HAND_PLANES = 2
