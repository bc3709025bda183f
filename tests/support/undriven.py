"""A Chromium whose tab can really be hidden. Playwright keeps every page that it drives in front."""

import json
import os
import subprocess
from itertools import count

from tests.support.screens import QUIET

# Chromium takes commands on descriptor 3 and answers on 4.
PIPED = 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1'


class Undriven:
    def __init__(self, chromium, profile, *flags):
        line = [
            chromium,
            "--headless",
            "--no-sandbox",
            "--remote-debugging-pipe",
            f"--user-data-dir={profile}",
        ]
        self._process = subprocess.Popen(
            ["sh", "-c", PIPED, "sh", *line, *QUIET, *flags],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            bufsize=0,
        )
        self._ids, self._unread, self._tab = count(1), b"", None

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.terminate()
        self._process.communicate()

    def _next_message(self):
        while b"\0" not in self._unread:
            more = os.read(self._process.stdout.fileno(), 2**16)
            assert more, "Chromium has gone"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def _ask(self, method, tab=None, **params):
        command = {"id": next(self._ids), "method": method, "params": params}
        if tab:
            command["sessionId"] = tab
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while (answer := self._next_message()).get("id") != command["id"]:
            pass
        return answer.get("result", {})

    def open(self, url):
        target = self._ask("Target.createTarget", url=url)["targetId"]
        self._tab = self._ask("Target.attachToTarget", targetId=target, flatten=True)["sessionId"]

    def hide(self):
        """Opens another tab in front."""
        self._ask("Target.createTarget", url="about:blank")

    def evaluate(self, script):
        """None if it throws, or the page is still loading."""
        answer = self._ask("Runtime.evaluate", self._tab, expression=script, returnByValue=True)
        return answer.get("result", {}).get("value")
