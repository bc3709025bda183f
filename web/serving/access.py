"""Who may ask for anything at all, and the headers that keep other sites out.

The host is the computer that runs Zonkcam, and needs no key. Any other machine must offer the key, in a
cookie, as a bearer token, or in the address, as a scanned QR code has it. Even on the host, a request that
another website has caused is refused.
"""

import hmac
import ipaddress
from collections.abc import Mapping
from urllib.parse import urlencode, urlsplit

from flask import abort, redirect, request
from werkzeug import Response

from web.live.dashboard import Dashboard, dashboard
from web.serving.lan import own_addresses

KEY_COOKIE = "zonkcam_key"
_COOKIE_SECONDS = 365 * 86400  # so that a phone need not scan the code each evening
_LOOPBACK_NAMES = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; connect-src 'self'; "
        "font-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def is_loopback(address: str | None) -> bool:
    try:
        return ipaddress.ip_address(address or "").is_loopback
    except ValueError:
        return False


def offered_keys(cookies: Mapping[str, str], authorization: str, query: Mapping[str, str]) -> tuple[str, ...]:
    """Returns what a request has in each of the places where the key may be."""
    return cookies.get(KEY_COOKIE, ""), authorization.removeprefix("Bearer "), query.get("key", "")


def has_key(running: Dashboard, *offered: str) -> bool:
    """Says whether any of these is the table's key. None is, until phones may join."""
    key = running.table.preferences.now.key.encode()
    matches = (hmac.compare_digest(each.encode(errors="replace"), key) for each in offered)
    return bool(running.lan_port) and any(matches)


def on_host() -> bool:
    """Says whether the request comes from the computer that runs Zonkcam."""
    return is_loopback(request.remote_addr)


def require_host() -> None:
    if not on_host():
        abort(403, "Only the computer that runs Zonkcam can do this.")


def _host_is_ours() -> bool:
    """Says whether the `Host` header names this machine.

    Another site could make its own name resolve to this machine, and then read our pages: DNS rebinding.
    """
    try:
        name = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return False
    return name in _LOOPBACK_NAMES or (bool(dashboard().lan_port) and name in own_addresses())


def _is_from_another_site(with_key: bool) -> bool:
    """Says whether another website caused the request, other than by a link that has the key.

    A link from a phone's QR scanner counts as another site's, as does each reload of the page that it opened.
    """
    own_origin = f"{request.scheme}://{request.headers['Host']}"
    if request.headers.get("Origin", own_origin) != own_origin:
        return True
    foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
    opens_a_page = request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    return foreign and not (with_key and opens_a_page)


def _move_into_cookie(key: str) -> Response:
    """Redirects to the same page without the key, which so stays out of the address bar and the history."""
    rest = urlencode([(name, value) for name, value in request.args.items() if name != "key"])
    response = redirect(f"{request.base_url}?{rest}".rstrip("?"))
    response.set_cookie(KEY_COOKIE, key, _COOKIE_SECONDS, secure=True, httponly=True, samesite="Lax")
    return response


def guard() -> Response | None:
    """Runs before every view, and refuses with 403 whoever may not ask."""
    if not _host_is_ours():
        abort(403, "Zonkcam answers only at its own address.")
    offered = offered_keys(request.cookies, request.headers.get("Authorization", ""), request.args)
    with_key = has_key(dashboard(), *offered)
    if _is_from_another_site(with_key):
        abort(403, "Another website cannot use this dashboard.")
    scanned = request.args.get("key", "")
    if request.method == "GET" and has_key(dashboard(), scanned) and request.blueprint != "api":
        return _move_into_cookie(scanned)
    if not (on_host() or with_key):
        abort(403, "This table is private. Scan the QR code on the computer that runs Zonkcam.")
    return None


def protect(response: Response) -> Response:
    """Adds the security headers to a response, and forbids caching unless its view has allowed that."""
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
