"""The server's peak memory, and a move's time, while the worst requests that are allowed arrive together."""

import io
import json
import threading
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from tempfile import TemporaryDirectory

import numpy as np
import pillow_heif
from PIL import Image

from tests.benchmarks.coach import HARDEST
from tests.benchmarks.timing import timed
from tests.support.running import Running
from tests.support.samples import SAMPLES
from vision.images import MOST_BYTES, MOST_JPEG_PIXELS, MOST_UPLOAD_PIXELS
from web import limits


def padded(data, size=MOST_BYTES):
    return data.ljust(size, b"\0")


def photo(megapixels, kind, mode="RGB", **options):
    width = int((megapixels * 1e6 * 4 / 3) ** 0.5)
    with Image.open(SAMPLES / "01-white.jpg") as sample:
        image = sample.convert(mode).resize((width, width * 3 // 4), Image.Resampling.NEAREST)
    image.save(file := io.BytesIO(), kind, **options)
    return file.getvalue()


def deep_heic(megapixels):
    """Returns the costliest kind to decode: one tile of 10 bits, with transparency and unreduced colour."""
    width = int((megapixels * 1e6 * 4 / 3) ** 0.5)
    pixels = np.full((width * 3 // 4, width, 4), 30_000, np.uint16)
    image = pillow_heif.from_bytes("RGBA;16", pixels.shape[1::-1], pixels.tobytes())
    image.save(file := io.BytesIO(), quality=20, enc_params={"preset": "ultrafast"}, chroma=444, tile_size=0)
    return file.getvalue()


def photos():
    """Returns the costliest photo of each kind, with as many pixels and bytes as it may have."""
    most, most_jpeg = MOST_UPLOAD_PIXELS / 1e6, MOST_JPEG_PIXELS / 1e6
    return {
        "PNG": padded(photo(most, "PNG", "RGBA", compress_level=1)),
        "progressive JPEG in full colour": padded(photo(most_jpeg, "JPEG", progressive=True, subsampling=0)),
        "HEIC": padded(deep_heic(most)),
        "WebP": padded(photo(most, "WEBP", "RGBA", method=0)),
        "AVIF": padded(photo(most, "AVIF", "RGBA", speed=10, subsampling="4:4:4")),
    }


def imports(export):
    def with_events(events):
        return json.dumps(export | {"events": events}, separators=(",", ":")).encode()

    def turn(number):
        throws = [
            {"id": 9 * number + each, "dice": [2, 2, 2, 5, 5], "hold": [2, 2, 2, 5, 5]} for each in range(6)
        ]
        edit = {
            "start": number,
            "stop": number,
            "turns": [{"id": number, "player": 0, "throws": throws, "end": "bank"}],
        }
        return {"step": "edit", "kind": "bank", "note": "Ann banked. " * 20, "at": 1, "edit": edit}

    entries = [{"step": step, "kind": step, "note": "", "at": 1} for step in ("give_hit", "undo_hit")]
    return {
        "a long game": with_events([turn(number) for number in range(20_000)]).ljust(MOST_BYTES),
        "hit entries": with_events([entry for entry in entries for _ in range(100_000)]),
        "empty lists": with_events([[]] * 16_000_000),
    }


def status_of(server, path, body=None):
    """Returns a request's status. A game that is imported is also exported again."""
    status, answer = server.request(path, body, timeout=600)
    if path == "/api/import" and status == 201:
        assert status_of(server, f"/api/games/{json.loads(answer)['id']}/export") == 200
    return status


def run():
    with TemporaryDirectory() as folder, Running("serve", "--data", folder, "--camera", "browser") as server:
        hard, other, id = server.new_game(**asdict(HARDEST)), server.new_game(), server.new_game(target=10**9)
        server.act(hard, "11523466")
        frame, large_frame = photo(0.9, "JPEG"), padded(photo(9.9, "JPEG"), limits.FRAME_BYTES)
        requests = [(name, f"/api/games/{other}/photo", data) for name, data in photos().items()]
        export = server.call(f"/api/games/{id}/export")[1]
        requests = [(name, "/api/import", data) for name, data in imports(export).items()] + requests
        requests += [("advice", f"/games/{hard}/advice", b"")] * 12
        requests += [("story", f"/games/{hard}/story", None)] * 12
        requests += [("too large a move", f"/api/games/{id}/actions", bytes(MOST_BYTES))] * 12
        answers, done = Counter(), threading.Event()

        def film(data):
            while not done.wait(0.1):
                answers["frames", status_of(server, f"/camera/frame?t={time.monotonic()}", data)] += 1

        def move():
            time.sleep(0.1)
            return timed(server.act, id, {"type": "skip"})

        status_of(server, "/camera/frame?t=0", frame)
        status_of(server, f"/api/games/{other}/photo", photo(12, "JPEG"))
        alone, baseline = [move() for _ in range(40)], server.peak_megabytes()
        with ThreadPoolExecutor(len(requests) + 2) as senders:
            for data in (frame, large_frame):
                senders.submit(film, data)
            sent = [senders.submit(status_of, server, path, body) for _, path, body in requests]
            moves, peak = [], 0
            try:
                while not all(each.done() for each in sent):
                    moves.append(move())
                    peak = max(peak, server.peak_megabytes())
            finally:
                done.set()
        answers.update((request[0], each.result()) for request, each in zip(requests, sent, strict=True))
    print("  " + ", ".join(f"{name}: {count} x {status}" for (name, status), count in answers.items()))
    print(f"  peak memory: {peak:.0f} MB. Baseline, a frame and a 12-megapixel photo: {baseline:.0f} MB")
    print(
        f"  a move meanwhile: 95th percentile {np.percentile(moves, 95):.0f} ms, slowest {max(moves):.0f} ms"
    )
    print(f"  baseline, alone: {np.percentile(alone, 95):.0f} ms, slowest {max(alone):.0f} ms")
