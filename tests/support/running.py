"""A real `zonkcam` process on a free loopback port."""

import json
import os
import re
import signal
import subprocess
import sys
import time
import urllib.error
import urllib.parse
import urllib.request
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.support.api import Api

ROOT = Path(__file__).parents[2]
REAL = ROOT.parent / "shared" / "real"
ZONKCAM = [sys.executable, "-m", "web"]
_FIRST_PAUSE, _LONGEST_PAUSE = 0.002, 0.03  # seconds between two checks
_SHARE_TEMPLATES = """
import flask, jinja2
flask.Flask.jinja_options = {{"bytecode_cache": jinja2.FileSystemBytecodeCache({folder!r})}}
"""


def eventually(check, seconds=30):
    """Returns the first true result of the check. The time limit only keeps a failing test from hanging."""
    deadline, pause = time.monotonic() + seconds, _FIRST_PAUSE
    while not (result := check()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(pause)
        pause = min(1.5 * pause, _LONGEST_PAUSE)
    return result


@cache
def compiled_templates():
    """Returns the folder in which this test run's apps share compiled templates, which saves each 0.3 s."""
    return TemporaryDirectory(prefix="zonkcam-templates-")


def zonkcam_after(code=""):
    """Returns a command that runs this Python code, and then `zonkcam`."""
    sharing = _SHARE_TEMPLATES.format(folder=compiled_templates().name)
    return [sys.executable, "-c", f"{sharing}\n{code}\nimport web.cli\nweb.cli.zonkcam(prog_name='zonkcam')"]


def serving(data, **options):
    """Returns a running server that has no camera."""
    return Running("serve", "--data", data, "--camera", "none", **options)


def change_count_in(page):
    return re.search(r'data-change-count="(.*?)"', page)[1]


class Running(Api):
    """Starts the command and waits until it serves. Any traceback that it prints is a failure."""

    def __init__(self, *arguments, command=None, port=0, **options):
        # A benchmark, or a test with an environment of its own, gets the command as users have it.
        is_plain = "PYTEST_CURRENT_TEST" not in os.environ or "env" in options
        command = command or (ZONKCAM if is_plain else zonkcam_after())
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
        """Starts a game of 5000 as the home page does, and returns its id. The API's have no roll-off."""
        form = urllib.parse.urlencode({"rules": "5000", "player": players}, doseq=True).encode()
        with urllib.request.urlopen(f"{self.url}/games", form, timeout=30) as response:
            return response.url.rpartition("/")[2]

    def request(self, path, data=None, timeout=30):
        """Returns the status and the body of a GET, or of a POST if there is data."""
        try:
            with urllib.request.urlopen(self.url + path, data, timeout=timeout) as response:
                return response.status, response.read()
        except urllib.error.HTTPError as refusal:
            with refusal:
                return refusal.code, refusal.read()

    def page(self, path):
        status, body = self.request(path)
        assert status == 200, body
        return body.decode()

    def post(self, path, data):
        """Returns the status alone."""
        return self.request(path, data)[0]

    def call(self, path, body=None):
        data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
        status, answer = self.request(path, data)
        return status, json.loads(answer)

    def peak_megabytes(self):
        """Returns the most memory that the process has had. Only Linux keeps that: elsewhere ask often."""
        if (status := Path(f"/proc/{self.process.pid}/status")).exists():
            return int(status.read_text().partition("VmHWM:")[2].split()[0]) * 1024 / 1e6
        import psutil  # an installed product's check uses this module without it

        return psutil.Process(self.process.pid).memory_info().rss / 1e6
