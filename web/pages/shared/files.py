"""Files that a form uploads, and files that a browser is to save."""

from collections.abc import Iterable

from flask import request
from werkzeug import Response

from scorer.errors import Malformed


def uploaded(field: str) -> tuple[bytes, str]:
    """Returns the content and the name of a form's file, and refuses a form without one."""
    file = request.files.get(field)
    if not file:
        raise Malformed("Choose a file first.")
    return file.read(), file.filename or ""


def attachment(content: str | bytes | Iterable[bytes], name: str, mimetype: str) -> Response:
    """Returns a response that a browser saves under this name, which must need no escaping."""
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, mimetype=mimetype, headers=headers)
