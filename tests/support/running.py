"""A real `zonkcam` process on a free loopback port."""

import json
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from pathlib import Path

from tests.support.api import Api

ROOT = Path(__file__).parents[2]
REAL = ROOT.parent / "shared" / "real"
ZONKCAM = [sys.executable, "-m", "web"]


def eventually(check, seconds=30):
    """The time limit only keeps a failing test from hanging."""
    deadline = time.monotonic() + seconds
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.03)
    return result


class Running(Api):
    def __init__(self, *arguments, command=ZONKCAM, port=0, **options):
        line = [*command, *map(str, arguments), "--port", str(port), "--no-browser"]
        self.process = subprocess.Popen(line, stderr=subprocess.PIPE, text=True, **{"cwd": ROOT, **options})
        self.arguments, self.said = arguments, ""
        while not (found := re.search(r"at (http://127.0.0.1:(\d+))", self.said)):
            said = self.process.stderr.readline()
            assert said, f"zonkcam did not start: {self.said}"
            self.said += said
        self.url, self.port = found[1], int(found[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stop()

    def stop(self, how=signal.SIGINT):
        if self.process.returncode is None:
            self.process.send_signal(how)
            try:
                self.said += self.process.communicate(timeout=20)[1]
            finally:
                self.process.kill()
            assert "Traceback" not in self.said, self.said[-3000:]

    def roll_off(self, players):
        """A game of 5000 as the home page starts it. The API's games have no roll-off."""
        form = urllib.parse.urlencode({"rules": "5000", "player": players}, doseq=True).encode()
        with urllib.request.urlopen(f"{self.url}/games", form, timeout=30) as response:
            return response.url.rpartition("/")[2]

    def post(self, path, data):
        """The status alone."""
        try:
            with urllib.request.urlopen(self.url + path, data, timeout=30) as response:
                return response.status
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code

    def call(self, path, body=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        try:
            with urllib.request.urlopen(self.url + path, data, timeout=30) as response:
                return response.status, json.load(response)
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code, json.load(refusal)
