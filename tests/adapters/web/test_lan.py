"""Of a machine's addresses, the one that a phone in the same room can reach."""

import pytest
from ifaddr import IP, Adapter

from adapters.web.lan import lan_address

LOOPBACK = {"lo": "127.0.0.1"}


@pytest.mark.parametrize(
    ("interfaces", "chosen"),
    [
        ({"docker0": "172.17.0.1", "wlan0": "192.168.1.5"}, "192.168.1.5"),
        ({"virbr0": "192.168.122.1", "eth0": "10.1.2.3", "wg0": "10.0.0.2"}, "10.1.2.3"),
        ({"utun4": "198.18.0.1", "bridge100": "192.168.64.1", "en0": "172.20.10.2"}, "172.20.10.2"),
        (
            {"Hyper-V Virtual Ethernet": "192.168.0.1", "Intel Wi-Fi": "192.168.31.7"},
            "192.168.31.7",
        ),
        ({"eth0": "172.16.0.9", "eth1": "192.168.0.9"}, "192.168.0.9"),
        ({"eth0": "93.184.216.34", "Meta": "198.18.0.1"}, None),
        ({"eth0": "169.254.3.4", "eth1": ("fd00::2", 0, 0), "eth2": "0.0.0.0"}, None),
        ({}, None),
    ],
)
def test_the_address_for_friends(interfaces, chosen):
    adapters = [Adapter(n, n, [IP(ip, 24, n)]) for n, ip in (LOOPBACK | interfaces).items()]
    assert lan_address(adapters) == chosen
