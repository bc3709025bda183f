"""Makes Chromium lack what Safari 15 or Firefox 115 lacks.

Run as a module, this is `zonkcam` with those features misspelt in all that it serves, since nothing else
takes an attribute or a piece of CSS away from a browser.
"""

import re
import sys

from flask import request_finished

from web.cli import zonkcam

COMMAND = [sys.executable, "-m", "tests.support.older_browser"]
REMOVALS = """
  delete AbortSignal.timeout;
  delete Array.prototype.findLast;
  delete HTMLFormElement.prototype.requestSubmit;
  delete Navigator.prototype.wakeLock;
  delete window.OffscreenCanvas;
  for (const name of Object.getOwnPropertyNames(Element.prototype)) {
    if (/^aria|checkVisibility|moveBefore/.test(name)) delete Element.prototype[name];
  }
  window.FormData = class extends FormData {
    constructor(form) {
      super(form);
    }
  };
"""
_EVERYWHERE = re.compile(rb"(?=[pP]opover)|(?<=:)(?=has\()")
_IN_CSS = re.compile(
    rb"(?=light-dark\(|color-mix\(|container-type|scripting:|(?:width|height) [<>])|(?<=\d)(?=cq[whib])|(?=&)"
)


def _misspell(_, response):
    if response.mimetype in ("text/html", "text/css", "text/javascript") and response.status_code == 200:
        response.direct_passthrough = False
        text = _EVERYWHERE.sub(b"no", response.get_data())
        response.set_data(_IN_CSS.sub(b"no", text) if response.mimetype == "text/css" else text)


if __name__ == "__main__":
    request_finished.connect(_misspell)
    zonkcam()
