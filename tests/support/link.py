"""Bad Wi-Fi: a relay on loopback between one screen and a test's server."""

import socket
import threading
import time
from contextlib import suppress
from socketserver import BaseRequestHandler, ThreadingTCPServer

SLOW_SECONDS = 0.25
_POLL_SECONDS = 0.05  # the longest that stopping takes


class _Relay(BaseRequestHandler):
    def handle(self):
        link = self.server
        if link.weather == "cut":
            return
        with socket.create_connection(("127.0.0.1", link.server_port)) as server:
            link.sockets |= {server, self.request}
            answers = threading.Thread(target=self._carry, args=(server, self.request, False), daemon=True)
            answers.start()
            self._carry(self.request, server, True)
            answers.join()
            link.sockets -= {server, self.request}

    def _carry(self, source, sink, is_request):
        link = self.server
        with suppress(OSError):
            while data := source.recv(1 << 20):
                time.sleep(SLOW_SECONDS * (link.weather == "slow"))
                if link.weather == "cut" or (link.weather == "one way" and not is_request):
                    break
                if is_request:
                    link.carried.append(data)
                sink.sendall(data)
        _hang_up(source, sink)


def _hang_up(*sockets):
    for each in sockets:
        with suppress(OSError):
            each.shutdown(socket.SHUT_RDWR)


class Link(ThreadingTCPServer):
    """Its weather is "good", "slow", "cut", or "one way", in which requests arrive and answers are lost."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self, server):
        super().__init__(("127.0.0.1", 0), _Relay)
        self.server_port, self.url = server.port, f"http://127.0.0.1:{self.server_address[1]}"
        self.weather, self.sockets, self.carried = "good", set(), []
        threading.Thread(target=self.serve_forever, args=[_POLL_SECONDS], daemon=True).start()

    def becomes(self, weather):
        self.weather = weather
        if weather == "cut":
            _hang_up(*list(self.sockets))

    def __exit__(self, *_):
        self.becomes("cut")
        self.shutdown()
        self.server_close()
