"""Who may ask for anything at all, and the headers that keep other sites out."""

import hmac
import ipaddress
from urllib.parse import urlencode, urlsplit

from flask import abort, redirect, request
from werkzeug import Response

from web.live.dashboard import Dashboard, dashboard
from web.serving.lan import own_addresses

KEY_COOKIE = "zonkcam_key"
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


def is_key(running: Dashboard, offered: str | None) -> bool:
    key = running.table.preferences.now.key
    return bool(running.lan_port) and hmac.compare_digest(
        (offered or "").encode(errors="replace"), key.encode()
    )


def on_host() -> bool:
    return is_loopback(request.remote_addr)


def require_host() -> None:
    if not on_host():
        abort(403, "Only the computer that runs Zonkcam can do this.")


def _host_is_ours() -> bool:
    """A foreign name that resolves to this machine would let its site read our pages."""
    try:
        name = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        return False
    return name in _LOOPBACK_NAMES or (bool(dashboard().lan_port) and name in own_addresses())


def guard() -> Response | None:
    if not _host_is_ours():
        abort(403, "Zonkcam answers only at its own address.")
    own, scanned = f"{request.scheme}://{request.headers['Host']}", request.args.get("key")
    bearer = request.headers.get("Authorization", "").removeprefix("Bearer ")
    has_key = any(is_key(dashboard(), key) for key in (request.cookies.get(KEY_COOKIE), bearer, scanned))
    foreign = request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")
    # A link from a phone's QR scanner counts as another site's, as does each reload of the page it opened.
    follows_link = has_key and request.method == "GET" and request.headers.get("Sec-Fetch-Dest") == "document"
    if request.headers.get("Origin", own) != own or (foreign and not follows_link):
        abort(403, "Another website cannot use this dashboard.")
    if request.method == "GET" and is_key(dashboard(), scanned) and request.blueprint != "api":
        # The key moves into a cookie, and so out of the address bar and the history.
        rest = urlencode([item for item in request.args.items() if item[0] != "key"])
        response = redirect(f"{request.base_url}?{rest}".rstrip("?"))
        response.set_cookie(
            KEY_COOKIE, scanned or "", 365 * 86400, secure=True, httponly=True, samesite="Lax"
        )
        return response
    if not (on_host() or has_key):
        abort(403, "This table is private. Scan the QR code on the computer that runs Zonkcam.")
    return None


def protect(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
