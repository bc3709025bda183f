"""How much one request may ask for."""

from vision.images import MOST_BYTES

BODY_BYTES = 64_000
UPLOAD_BYTES = MOST_BYTES + BODY_BYTES  # a photo or an import, with room for the form around it
FRAME_BYTES = 4_000_000
JSON_DEPTH = 8
CONNECTIONS = 200
QUEUED = 32  # in one lane, so that all the slow lanes together leave connections for moves
SOCKETS = 480  # open at once, idle ones included. Windows cannot watch more than 512
TURNS_A_PAGE = 500

# An imported game: half as much again as 10,000 turns have, and about 60 MB in memory.
IMPORT_TURNS = 15_000
IMPORT_VALUES = 1_800_000
IMPORT_LOG_BYTES = 12_000_000
IMPORT_SEAT_CHANGES = 200  # each is looked through for every turn
