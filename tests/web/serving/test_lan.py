import ifaddr
import pytest

from web.serving.lan import own_addresses


def plug_in(monkeypatch, addresses):
    adapters = [
        ifaddr.Adapter("{GUID}", name, [ifaddr.IP(("fe80::1", 0, 0), 64, name), ifaddr.IP(address, 24, name)])
        for name, address in addresses.items()
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)


@pytest.mark.parametrize(
    "addresses",  # the right one first
    [
        {"wlp2s0": "172.20.10.4", "docker0": "172.17.0.1", "virbr0": "192.168.122.1"},
        {"wlan0": "192.168.178.23", "br-5d1f": "192.168.16.1", "vboxnet0": "192.168.56.1"},
        {"en0": "10.0.1.7", "bridge100": "192.168.64.1", "utun4": "10.0.0.2"},
        {"Intel(R) Wi-Fi 6 AX201": "192.168.86.30", "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"},
        {"Realtek PCIe GbE Family Controller": "10.9.0.5", "TAP-Windows Adapter V9": "10.8.0.6"},
        # Hyper-V can move the real address to an adapter of its own.
        {
            "Hyper-V Virtual Ethernet Adapter #2": "10.0.0.9",
            "Hyper-V Virtual Ethernet Adapter": "192.168.80.1",
        },
        {"en0": "10.0.0.9", "unheard-of0": "192.168.99.1"},
        {"wlan0": "192.168.1.20", "eth0": "192.168.0.5"},  # the cable may lead to another network
    ],
)
def test_the_home_network_comes_first_and_the_others_stay_on_offer(monkeypatch, addresses):
    plug_in(monkeypatch, addresses)
    assert own_addresses()[0] == next(iter(addresses.values()))
    assert sorted(own_addresses()) == sorted(addresses.values())


def test_without_a_network_there_is_only_loopback(monkeypatch):
    plug_in(monkeypatch, {"lo": "127.0.0.1", "eth0": "169.254.3.4"})
    assert own_addresses() == ["127.0.0.1"]


def test_the_phones_page_gives_the_wifi_and_says_that_the_warning_returns(monkeypatch, client, dashboard):
    plug_in(monkeypatch, {"vboxnet0": "192.168.56.1", "wlan0": "192.168.86.30"})
    dashboard.lan_port = 8001
    page = client.get("/phones").text
    assert "https://192.168.86.30:8001/phone?" in page
    assert "?address=192.168.56.1" in page
    assert "after a week" in page
