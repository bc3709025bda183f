"""Makes a form count once, however often it is sent.

A form carries an idempotency key in its field `tap`. An action's key is stored in the game's log, and the
scorer recognises it. Other forms, such as Start or an upload, have no log: their views are marked
`@idempotent`, which remembers the latest keys in memory until Zonkcam stops.
"""

import secrets
import threading
from collections.abc import Callable, Hashable, Mapping
from functools import wraps
from hashlib import blake2s
from typing import ParamSpec

from flask import current_app, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

_Arguments = ParamSpec("_Arguments")
_REMEMBERED = 200  # forms for each view: far more than are sent while one is being repeated


def new_idempotency_key() -> str:
    return secrets.token_hex(8)


def idempotency_key_in(form: Mapping[str, str]) -> str:
    """Returns an action form's idempotency key, or "" if it has none.

    A page's script gives each tap a key. Without JavaScript the key is a digest of the fields, which include
    the game's version: so the same form, drawn at the same version, counts once.
    """
    if "tap" in form or "about" not in form:
        return form.get("tap", "")
    return blake2s(repr(sorted(form.items())).encode(errors="replace"), digest_size=8).hexdigest()


def _fingerprint() -> Hashable:
    """Returns what makes two requests the same: their path, their fields and their files' names.

    The key alone would not do, since a form that is changed after a browser's Back keeps it. The starter is
    left out, so that two screens that ask for a rematch get one game, whomever each has chosen.
    """
    fields = tuple(item for item in request.form.items(multi=True) if item[0] != "starter")
    return request.path, fields, tuple(file.filename for file in request.files.values())


def idempotent(view: Callable[_Arguments, ResponseReturnValue]) -> Callable[_Arguments, ResponseReturnValue]:
    """Makes a view answer a repeated form with its first redirect, without running again."""
    one_at_a_time = threading.Lock()  # each view's own, so that Start does not wait for a photo

    @wraps(view)
    def idempotent_view(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> ResponseReturnValue:
        if not request.form.get("tap"):
            return view(*arguments, **named)
        store = f"zonkcam redirects of {request.endpoint}"
        redirects: dict[Hashable, str] = current_app.extensions.setdefault(store, {})
        with one_at_a_time:
            if url := redirects.get(_fingerprint()):
                return redirect(url, 303)
            answer = view(*arguments, **named)
            if isinstance(answer, Response) and answer.location:
                redirects[_fingerprint()] = answer.location
                if len(redirects) > _REMEMBERED:
                    del redirects[next(iter(redirects))]
            return answer

    return idempotent_view
