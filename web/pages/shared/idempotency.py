"""Forms that start a game or send a file count once too, though they are no action in a game's log."""

import threading
from collections.abc import Callable, Hashable
from functools import wraps
from typing import ParamSpec

from flask import current_app, redirect, request
from flask.typing import ResponseReturnValue
from werkzeug import Response

_Arguments = ParamSpec("_Arguments")
_REMEMBERED = 200


def _sent() -> Hashable:
    """A form that was changed after a browser's Back is another. A rematch has one starter."""
    fields = tuple(item for item in request.form.items(multi=True) if item[0] != "starter")
    return request.path, fields, tuple(file.filename for file in request.files.values())


def once(view: Callable[_Arguments, ResponseReturnValue]) -> Callable[_Arguments, ResponseReturnValue]:
    """A form that comes again with the same `tap` only leads to where it led the first time."""
    one_at_a_time = threading.Lock()  # each view's own, so that Start does not wait for a photo

    @wraps(view)
    def counted_once(*arguments: _Arguments.args, **named: _Arguments.kwargs) -> ResponseReturnValue:
        if not request.form.get("tap"):
            return view(*arguments, **named)
        led_to: dict[Hashable, str] = current_app.extensions.setdefault(
            f"zonkcam_taps {request.endpoint}", {}
        )
        with one_at_a_time:
            if page := led_to.get(_sent()):
                return redirect(page, 303)
            answer = view(*arguments, **named)
            if isinstance(answer, Response) and answer.location:
                led_to[_sent()] = answer.location
                if len(led_to) > _REMEMBERED:
                    del led_to[next(iter(led_to))]
            return answer

    return counted_once
