"""Lets a browser keep the scripts and styles, of which a page has some thirty.

Their address has a checksum of them all, so those of a new Zonkcam never mix with old ones.
"""

from pathlib import Path
from zlib import crc32

from flask import Flask, send_from_directory
from werkzeug import Response

_KEPT_SECONDS = 365 * 24 * 3600


def add_assets(app: Flask, folder: Path) -> None:
    """Serves the folder's files under a path that templates know as `assets`."""
    checksum = crc32(b"".join(file.read_bytes() for file in sorted(folder.rglob("*")) if file.is_file()))
    path = app.jinja_env.globals["assets"] = f"/assets/{checksum:08x}"

    @app.get(f"{path}/<path:filename>")
    def asset(filename: str) -> Response:
        return send_from_directory(folder, filename, max_age=_KEPT_SECONDS)
