"""This machine's addresses on the home network."""

import re

import ifaddr

# Linux and macOS name an adapter by a prefix, and Windows by its maker's description.
_VIRTUAL = re.compile(
    r"^(docker|podman|br-|bridge|veth|virbr|lx[cd]br|cni|vboxnet|vmnet|vnic|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtual|vmware|vpn|tunnel|tailscale|zerotier|nordlynx|hamachi|loopback|bluetooth",
    re.IGNORECASE,
)
_WIRELESS = re.compile(r"^wl|wi-?fi|wireless|wlan|802\.11", re.IGNORECASE)


def _drawbacks(adapter: str, address: str) -> tuple[bool, ...]:
    """Returns which reasons there are why a phone might not reach this address, the gravest first."""
    return (
        bool(_VIRTUAL.search(adapter)),
        address.endswith(".1"),  # at home that is the router, so this is a network of the computer's own
        not _WIRELESS.search(adapter),
        not address.startswith("192.168."),
        not address.startswith("10."),
    )


def own_addresses() -> list[str]:
    """Returns the IPv4 addresses, first the one that a phone on the Wi-Fi is likeliest to reach."""
    ranked = sorted(
        (_drawbacks(adapter.nice_name, ip.ip), ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str) and not ip.ip.startswith(("127.", "169.254."))
    )
    return list(dict.fromkeys(address for _, address in ranked)) or ["127.0.0.1"]
