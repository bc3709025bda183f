"""This machine's addresses on the home network."""

import ifaddr


def own_addresses() -> list[str]:
    """IPv4 addresses, those that home routers usually hand out first."""
    found = {ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str)}
    usable = [address for address in found if not address.startswith(("127.", "169.254."))]
    return sorted(usable, key=lambda a: (not a.startswith("192.168."), not a.startswith("10."), a)) or [
        "127.0.0.1"
    ]
