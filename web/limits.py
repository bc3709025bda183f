"""How much requests may ask for. With the pools, these keep the server's memory bounded."""

from vision.images import MOST_BYTES

BODY_BYTES = 64_000  # unless its view declares more. Many times any form or action
UPLOAD_BYTES = MOST_BYTES + BODY_BYTES  # a photo, with room for the form around it
FRAME_BYTES = 4_000_000  # one JPEG from a browser's camera
JSON_DEPTH = 8  # deeper than any action, and far from Python's limit on recursion
CONNECTIONS = 200  # open requests. A screen keeps up to two: its long poll and a preview
QUEUED = 32  # in one pool, so that all the slow pools together leave connections for moves
SOCKETS = 480  # open at once, idle ones included. Windows cannot watch more than 512
TURNS_A_PAGE = 500  # in one answer of the API, which is made on the threads that moves use
