"""Where a server can be reached from other devices."""

import ipaddress
import re
import socket

import psutil

_HOME = ipaddress.ip_network("192.168.0.0/16")
_VIRTUAL = re.compile(r"docker|br-|veth|virbr|vmnet|vbox|virtualbox|vmware|bridge|u?tun|wg", re.I)
"""How the names begin of network cards that lead to virtual machines and tunnels, not to phones."""


def network_addresses(bound: str) -> list[str]:
    """Where other devices can reach a socket bound to this address, likeliest first."""
    address = ipaddress.ip_address(bound)
    if not address.is_unspecified:
        return [] if address.is_loopback else [bound]
    family = socket.AF_INET if address.version == 4 else socket.AF_INET6
    down = {card for card, stats in psutil.net_if_stats().items() if not stats.isup}
    cards = {
        ipaddress.ip_address(entry.address): card
        for card, entries in psutil.net_if_addrs().items()
        for entry in entries
        if entry.family == family and card not in down
    }
    usable = [one for one in cards if not one.is_loopback and not one.is_link_local]
    usable.sort(key=lambda one: (bool(_VIRTUAL.match(cards[one])), one not in _HOME))
    return [str(one) for one in usable]


def link_to(host: str, port: int) -> str:
    return f"http://{f'[{host}]' if ':' in host else host}:{port}"


def links_for_others(bound: str, port: int, url: str | None) -> list[str]:
    """The links that friends can open, likeliest first. `url` is one that the owner has named."""
    return [url] if url else [link_to(address, port) for address in network_addresses(bound)]
