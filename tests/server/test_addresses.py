import ifaddr
import pytest

from batak_site.server.addresses import announcement, local_network_origin


@pytest.fixture
def adapters(monkeypatch):
    def install(**addresses):
        found = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in addresses.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)

    return install


def test_on_every_interface_the_wifi_address_comes_first_with_a_qr_code(adapters):
    adapters(lo="127.0.0.1", docker0="172.17.0.1", eth0="169.254.3.4", wlan0="192.168.1.7")
    first, second, third, *code = announcement("0.0.0.0", 8000, "", "utf-8").splitlines()
    assert first == "Batak is at http://127.0.0.1:8000/"
    assert second == "On your network: http://192.168.1.7:8000/"
    assert third.strip() == "or: http://172.17.0.1:8000/"
    assert len(code) > 10
    assert all("█" in line or "▀" in line for line in code)


def test_a_terminal_without_unicode_still_gets_a_code(adapters):
    adapters(wlan0="192.168.1.7")
    text = announcement("0.0.0.0", 8000, "", "cp1252")
    assert text.isascii()
    assert len(text.splitlines()) > 20


def test_a_machine_on_no_network_says_so(adapters):
    adapters(lo="127.0.0.1")
    assert "no network" in announcement("0.0.0.0", 8000, "", "utf-8")


def test_one_host_or_a_public_address_gets_one_line():
    assert announcement("::1", 80, "", "utf-8") == "Batak is at http://[::1]:80/"
    assert announcement("0.0.0.0", 80, "https://batak.example", "utf-8") == (
        "Batak is at https://batak.example/ (listening on 0.0.0.0 port 80)"
    )


@pytest.mark.parametrize(
    ("description", "name"),
    [
        ("Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL (Hyper-V firewall))"),
        ("Carte Ethernet virtuelle", "vEthernet (Default Switch)"),
        ("VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"),
        ("VMware Virtual Ethernet Adapter for VMnet8", "VMware Network Adapter VMnet8"),
        ("Microsoft Wi-Fi Direct Virtual Adapter #2", "Local Area Connection* 10"),
        ("TAP-Windows Adapter V9", "Ethernet 3"),
        ("Wintun Userspace Tunnel", "NordLynx"),
        ("Cisco AnyConnect Secure Mobility Client Miniport Adapter", "Ethernet 4"),
        *[(name, name) for name in ("bridge100", "vmenet0", "vnic1", "feth4521", "ipsec0")],
        *[(name, name) for name in ("ppp0", "lxdbr0", "podman0", "ztks57aw3o", "tap0")],
    ],
)
def test_a_virtual_adapter_comes_after_the_real_one(monkeypatch, description, name):
    found = [
        ifaddr.Adapter("{1}", description, [ifaddr.IP("192.168.0.9", 24, name)]),
        ifaddr.Adapter("{2}", "Intel(R) Wi-Fi 6 AX201", [ifaddr.IP("10.0.0.23", 24, "Wi-Fi")]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert local_network_origin("0.0.0.0", 8000) == "http://10.0.0.23:8000"


@pytest.mark.parametrize(("address", "prefix"), [("192.168.56.1", 24), ("192.168.0.9", 32)])
def test_so_does_one_that_only_its_address_gives_away(monkeypatch, address, prefix):
    found = [
        ifaddr.Adapter("x0", "x0", [ifaddr.IP(address, prefix, "x0")]),
        ifaddr.Adapter("br0", "br0", [ifaddr.IP("172.20.10.2", 28, "br0")]),
    ]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)
    assert local_network_origin("0.0.0.0", 8000) == "http://172.20.10.2:8000"
