"""What the server prints once it is listening: where to point a browser."""

import io
import re
from ipaddress import IPv4Address, ip_network

import ifaddr
import segno

_EVERY_INTERFACE = ("0.0.0.0", "::")
# Bridges and tunnels have private addresses too, but a phone on the Wi-Fi cannot reach them.
_VIRTUAL_ADAPTER = re.compile(
    # Linux and macOS name an adapter by its kind and a number.
    r"^(docker|podman|br-|veth|virbr|lx[cd]br|incusbr|cni|flannel|cali|mpqemubr|waydroid|vbox|vmnet"
    r"|vmenet|vnic|bridge\d{3}|feth|u?tun|tap|wg|tail|zt|ham|ppp|ipsec|nordlynx|proton|cscotun|gpd)"
    # Windows describes it in words.
    r"|virtual|hyper-v|wsl|vmware|parallels|loopback|bluetooth|vpn|tunnel|wintun|wireguard"
    r"|zerotier|hamachi|anyconnect|fortinet|pangp|juniper|sonicwall|cloudflare",
    re.IGNORECASE,
)
_HOME_NETWORKS = ip_network("192.168.0.0/16")


def local_network_addresses() -> list[str]:
    """This machine's IPv4 addresses, the likeliest to be the Wi-Fi first. Contacts no host."""
    ranked = []
    for adapter in ifaddr.get_adapters():
        for each in (each for each in adapter.ips if each.is_IPv4):
            address = IPv4Address(each.ip)
            if not (address.is_loopback or address.is_link_local):
                ranked.append((_doubts(adapter, each, address), str(address)))
    return [address for _, address in sorted(ranked)]


def _doubts(adapter: ifaddr.Adapter, ip: ifaddr.IP, address: IPv4Address) -> tuple[bool, ...]:
    """The reasons to think that a phone cannot reach this address, the strongest first."""
    return (
        any(_VIRTUAL_ADAPTER.search(name) for name in (adapter.nice_name, ip.nice_name)),
        ip.network_prefix == 32,  # One end of a tunnel.
        not address.is_private,
        # On the Wi-Fi this is the router's address. A machine has it on networks of its own making.
        address.packed[-1] == 1,
        address not in _HOME_NETWORKS,
    )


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
