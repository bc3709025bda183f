"""How much one request may ask for."""

from vision.images import MOST_BYTES

BODY_BYTES = 64_000
UPLOAD_BYTES = MOST_BYTES + BODY_BYTES  # a photo, with room for the form around it
FRAME_BYTES = 4_000_000
JSON_DEPTH = 8
CONNECTIONS = 200
QUEUED = 32  # in one pool, so that all the slow pools together leave connections for moves
SOCKETS = 480  # open at once, idle ones included. Windows cannot watch more than 512
TURNS_A_PAGE = 500
