"""An RTSP or MJPEG camera on the network. Its source is its address."""

import errno
import ipaddress
import re
import socket
import ssl
from urllib.parse import urlsplit

from vision.sources.camera import CameraError
from vision.sources.capture import CapturedCamera, Pictures

_TIMEOUT_SECONDS = 20.0, 4.0  # for a camera to wake and give a picture, and then for each packet
# UDP loses parts of pictures, and firewalls stop it. Left alone, FFmpeg studies a stream for five seconds.
_OPTIONS = {"rtsp_flags": "prefer_tcp", "analyzeduration": "500000"}
_NO_ANSWER = "nothing answers there. Check the address, and that the camera is on and on this network"
_NO_VIDEO = "it sends no video. If that is a web page, give the video's own address, which may end in /video"
_UNTRUSTED = "its certificate is not trusted, or it sends no video. Give your own camera by its IP address"
_CAUSES = {  # by the name of the error's class
    "HTTP(Unauthorized|Forbidden)": "it wants its name and password. Put name:password@ after the //",
    "HTTPNotFound": "it answers with error 404. Check the end of the address",
    "HTTP": "it answers with an error. Check the end of the address, and close other programs that watch it",
    "InvalidData|EOF": _NO_VIDEO,
    "Exit": "it sent no picture in time. Check the address, or restart the camera",
}


def stream_name(address: str) -> str:
    """Returns a name with only the address's host in it, since a password may be anywhere else."""
    parts = re.match(r"\w+://(?:[^/?#@]*@)?([\w.-]+)(?::\d+)?(?:[/?#][^@]*)?$", address)
    return f"The stream at {parts[1]}" if parts else "The stream"


def _is_at_home(host: str) -> bool:
    """Is it on the home network? No authority signs a certificate there, so cameras sign their own."""
    try:
        return not ipaddress.ip_address(host).is_global
    except ValueError:
        return "." not in host or host.endswith((".local", ".lan", ".home.arpa"))


class Stream(CapturedCamera):
    SOURCE = "(?i:rtsps?|https?)://.*"
    if_slow = "Raise its frame rate, lower its size, or move it nearer the Wi-Fi."

    def __init__(self, source: str) -> None:
        super().__init__(source, stream_name(source))

    def _pictures(self) -> Pictures:
        """Yields the stream's pictures. When they end or cannot start, `CameraError` gives the cause."""
        from av import FFmpegError

        from vision.sources.ffmpeg import Playback

        scheme, _, rest = self.source.partition(":")
        try:
            host = urlsplit(self.source).hostname or ""
            socket.getaddrinfo(host, None)  # FFmpeg would not say that a name is unknown
            checked, trusted = not _is_at_home(host), ssl.get_default_verify_paths().cafile
            options = _OPTIONS | {"tls_verify": f"{checked:d}"} | ({"ca_file": trusted} if trusted else {})
            for frame in Playback(_TIMEOUT_SECONDS).frames(f"{scheme.lower()}:{rest}", options):
                yield frame.picture
            cause = _NO_VIDEO
        except (FFmpegError, OSError, ValueError) as error:
            causes = (words for pattern, words in _CAUSES.items() if re.match(pattern, type(error).__name__))
            cause = next(causes, _NO_ANSWER)
            if isinstance(error, FFmpegError) and error.errno == errno.EIO:
                cause = _UNTRUSTED if checked and scheme[-1] in "sS" else _NO_VIDEO
        raise CameraError(cause)
