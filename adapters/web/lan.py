"""This machine's address on the local network, read from its interfaces. Nothing is sent."""

import re
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Network

import ifaddr

# A phone cannot reach those of containers, virtual machines and VPNs.
_VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vmnet|vboxnet|lx[cd]br|cni|podman|bridge|u?tun|tap|wg|zt|ppp)"
    r"|virtual|vmware|vpn|tunnel",
    re.IGNORECASE,
)
_LIKELIEST_FIRST = [IPv4Network(net) for net in ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12")]
_OF_PROXIES = IPv4Network("198.18.0.0/15")


def lan_address(adapters: Iterable[ifaddr.Adapter]) -> str | None:
    """Never a public one, as whoever reaches the page is let in."""
    found = [
        (bool(_VIRTUAL.search(adapter.nice_name)), _rank(address), address)
        for adapter in adapters
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4)
        if _is_local(address)
    ]
    return str(min(found)[-1]) if found else None


def _is_local(address: IPv4Address) -> bool:
    is_special = address.is_loopback or address.is_link_local or address.is_unspecified
    return address.is_private and not (is_special or address in _OF_PROXIES)


def _rank(address: IPv4Address) -> list[bool]:
    return [address not in network for network in _LIKELIEST_FIRST]
