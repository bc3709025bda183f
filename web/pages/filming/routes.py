import math

from flask import Blueprint, render_template, request

from scorer.errors import Malformed
from vision.images import load_upload
from vision.sources.camera import Frame
from web import limits
from web.live.dashboard import dashboard
from web.serving.pools import in_pool

blueprint = Blueprint("filming", __name__)
_MOST_FRAME_PIXELS = 10_000_000  # a little over 4K video. A larger frame is refused
_FULL_SIZE_PIXELS = 4_000_000  # a larger frame is halved, since several are held at once


@blueprint.get("/phone")
def show() -> str:
    return render_template("filming/filming.html", table=dashboard().table)


@blueprint.post("/camera/frame")
@in_pool("frames", limits.FRAME_BYTES)
def frame() -> tuple[str, int]:
    """Takes one frame from a filming browser.

    `t` is its time in seconds, `sender` names the page, and `view` counts the starts of that page's camera.
    """
    camera, t = dashboard().table.watcher.camera, request.args.get("t", math.nan, float)
    if not math.isfinite(t):
        raise Malformed("A frame needs its time in seconds, as t.")
    picture = load_upload(request.get_data(), _MOST_FRAME_PIXELS, _FULL_SIZE_PIXELS).picture
    camera.receive(request.args.get("sender", ""), Frame(t, picture, request.args.get("view", 0, int)))
    return "", 204
