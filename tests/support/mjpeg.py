"""An MJPEG camera on loopback that can be told to stall or to drop its connections."""

import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np

from vision.images import as_jpeg


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.visits += 1
        if self.server.mode == "drop":
            return
        self.send_response(200)
        self.send_header("Content-Type", "multipart/x-mixed-replace; boundary=frame")
        self.end_headers()
        with suppress(OSError):
            while self.server.mode != "drop":
                if self.server.mode == "send":
                    jpeg = self.server.jpeg
                    self.wfile.write(
                        b"--frame\r\nContent-Type: image/jpeg\r\nContent-Length: %d\r\n\r\n" % len(jpeg)
                    )
                    self.wfile.write(jpeg + b"\r\n")
                time.sleep(1 / 30)

    def log_message(self, *_):
        pass


class MjpegServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.mode, self.jpeg = "send", as_jpeg(np.full((120, 160, 3), 90, np.uint8))
        self.visits = 0
        self.url = f"http://127.0.0.1:{self.server_port}/video"
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.mode = "drop"
        self.shutdown()
        self.server_close()
