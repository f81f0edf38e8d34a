import ifaddr
import pytest

from batak_site.addresses import announcement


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
