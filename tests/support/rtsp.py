"""An RTSP camera on loopback. It sends H.264 over the request's own connection, one frame when told to."""

import base64
import queue
import re
import struct
import threading
from contextlib import suppress
from fractions import Fraction
from socketserver import StreamRequestHandler, ThreadingTCPServer

import av
import numpy as np

_DESCRIPTION = "\r\n".join(
    ["v=0", "o=- 0 0 IN IP4 127.0.0.1", "s=Table", "t=0 0", "m=video 0 RTP/AVP 96", "a=rtpmap:96 H264/90000"]
)
_HEADERS = {
    "OPTIONS": "Public: DESCRIBE, SETUP, PLAY, TEARDOWN\r\n",
    "DESCRIBE": f"Content-Type: application/sdp\r\nContent-Length: {len(_DESCRIPTION)}\r\n",
    "SETUP": "Transport: RTP/AVP/TCP;unicast;interleaved=0-1\r\nSession: 1\r\n",
}


def _encoder(width, height):
    encoder = av.CodecContext.create("libx264", "w")
    encoder.width, encoder.height, encoder.pix_fmt = width, height, "yuv420p"
    encoder.time_base, encoder.thread_count = Fraction(1, 30), 1
    encoder.options = {"preset": "ultrafast", "tune": "zerolatency"}
    return encoder


class _Handler(StreamRequestHandler):
    def handle(self):
        with suppress(OSError):
            while request := "".join(iter(lambda: self.rfile.readline().decode().rstrip("\r\n"), "")):
                method, status = request.split()[0], self._status(request)
                headers = (
                    _HEADERS.get(method, "") if status == 200 else 'WWW-Authenticate: Basic realm="x"\r\n'
                )
                body = _DESCRIPTION if (method, status) == ("DESCRIBE", 200) else ""
                number = re.search(r"CSeq: (\d+)", request)[1]
                self.wfile.write(f"RTSP/1.0 {status} So\r\nCSeq: {number}\r\n{headers}\r\n{body}".encode())
                if method == "PLAY":
                    return self._play()
        return None

    def _status(self, request):
        if self.server.login and base64.b64encode(self.server.login.encode()).decode() not in request:
            return 401
        return 200 if "/table" in request else 404

    def _play(self):
        size, count = None, 0
        for number, (shade, *its_size) in enumerate(iter(self.server.pictures.get, None)):
            if size != (size := its_size):
                encoder = _encoder(*size)
            frame = av.VideoFrame.from_ndarray(np.full((*size[::-1], 3), shade, np.uint8), "bgr24")
            frame.pts = number
            [packet] = encoder.encode(frame)
            units = re.split(b"\0?\0\0\1", bytes(packet))[1:]
            for unit in units:
                kind, count = 96 | (unit is units[-1]) << 7, count + 1
                rtp = struct.pack(">BBHII", 0x80, kind, count, 3000 * (number + 1), 1) + unit
                self.wfile.write(b"$\0" + len(rtp).to_bytes(2) + rtp)


class RtspServer(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self, login="", tls=None):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.login, self.pictures = login, queue.SimpleQueue()
        self.url = f"rtsp{'s' * bool(tls)}://127.0.0.1:{self.server_address[1]}/table"
        if tls:
            self.socket = tls.wrap_socket(self.socket, server_side=True)
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def send(self, shade=90, frames=30, size=(160, 96)):
        for _ in range(frames):
            self.pictures.put((shade, *size))

    def hang_up(self):
        self.pictures.put(None)

    def __exit__(self, *_):
        self.hang_up()
        self.shutdown()
        self.server_close()
