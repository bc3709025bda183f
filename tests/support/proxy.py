"""A mock proxy on loopback. It notes what it is asked for, and passes nothing on."""

import threading
from socketserver import StreamRequestHandler, ThreadingTCPServer

_POLL_SECONDS = 0.05  # the longest that stopping takes


class _Handler(StreamRequestHandler):
    def handle(self):
        self.server.requests.append(self.rfile.readline().decode("latin-1").strip())
        self.wfile.write(b"HTTP/1.1 502 Bad Gateway\r\nContent-Length: 0\r\n\r\n")


class MockProxy(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.requests = []
        threading.Thread(target=self.serve_forever, args=[_POLL_SECONDS], daemon=True).start()

    @property
    def variables(self):
        """The environment that sends a program's web requests here."""
        names = [f"{scheme}_proxy" for scheme in ("http", "https", "all")]
        return dict.fromkeys(
            names + [name.upper() for name in names], f"http://127.0.0.1:{self.server_address[1]}"
        )

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()
