"""What the server prints once it is listening: where to point a browser."""

import io
from ipaddress import IPv4Address, ip_network

import ifaddr
import segno

_EVERY_INTERFACE = ("0.0.0.0", "::")
# Bridges and tunnels have private addresses too, but a phone on the Wi-Fi cannot reach them.
_VIRTUAL_ADAPTERS = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tail")
_HOME_NETWORKS = ip_network("192.168.0.0/16")


def local_network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the Wi-Fi first. Contacts no host."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        is_virtual = adapter.nice_name.lower().startswith(_VIRTUAL_ADAPTERS)
        for address in (IPv4Address(each.ip) for each in adapter.ips if each.is_IPv4):
            if not (address.is_loopback or address.is_link_local):
                rank = (is_virtual, not address.is_private, address not in _HOME_NETWORKS)
                ranked.append((rank, str(address)))
    return [address for _, address in sorted(ranked)]


def announcement(host: str, port: int, public_origin: str, encoding: str) -> str:
    """The lines for a terminal with the given encoding."""
    if public_origin:
        return f"Batak is at {public_origin}/ (listening on {host} port {port})"
    if host not in _EVERY_INTERFACE:
        return f"Batak is at {_url(host, port)}"
    lines = [f"Batak is at {_url('localhost' if host == '::' else '127.0.0.1', port)}"]
    urls = [_url(address, port) for address in local_network_addresses()]
    if not urls:
        return "\n".join([*lines, "This machine is on no network, so only it can play."])
    lines.append(f"On your network: {urls[0]}")
    lines += [f"             or: {url}" for url in urls[1:]]
    return "\n".join([*lines, _qr_code(urls[0], encoding)])


def local_network_origin(host: str, port: int) -> str:
    """Where friends on this network reach the server, or "" if they cannot."""
    addresses = local_network_addresses() if host in _EVERY_INTERFACE else []
    return _url(addresses[0], port).rstrip("/") if addresses else ""


def _url(host: str, port: int) -> str:
    return f"http://[{host}]:{port}/" if ":" in host else f"http://{host}:{port}/"


def _qr_code(url: str, encoding: str) -> str:
    drawing = io.StringIO()
    has_block_characters = encoding.lower().startswith("utf")
    segno.make_qr(url).terminal(out=drawing, compact=has_block_characters, border=2)
    return drawing.getvalue().rstrip("\n")
