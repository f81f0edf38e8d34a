"""Each documented EMAIL_URL, against a mail server on loopback."""

import socket
import ssl
from concurrent.futures import ThreadPoolExecutor

import pytest

from batak_site.server import environment
from tests.commands.test_commands import assert_refused_in_one_line, batak
from tests.deploy.nginx import make_certificate
from tests.harness.server import free_port


def receive_mail(listener, tls, starts_plain):
    """What the one client says under TLS."""
    connection, _ = listener.accept()
    connection.settimeout(30)
    if not starts_plain:
        connection = tls.wrap_socket(connection, server_side=True)
    connection.sendall(b"220 ready\r\n")
    heard, lines = b"", connection.makefile("rb")
    while (line := lines.readline()) and line.upper() != b"QUIT\r\n":
        heard += line
        match line[:4].upper():
            case b"EHLO":
                connection.sendall(b"250-hello\r\n250 STARTTLS\r\n")
            case b"STAR":
                connection.sendall(b"220 go on\r\n")
                connection = tls.wrap_socket(connection, server_side=True)
                lines = connection.makefile("rb")
            case b"DATA":
                connection.sendall(b"354 go on\r\n")
                heard += b"".join(iter(lines.readline, b".\r\n"))
                connection.sendall(b"250 sent\r\n")
            case _:
                connection.sendall(b"250 fine\r\n")
    with connection, lines:
        connection.sendall(b"221 bye\r\n")
        return heard if isinstance(connection, ssl.SSLSocket) else b""


@pytest.mark.slow
@pytest.mark.parametrize(
    ("scheme", "starts_plain"), [("smtp+ssl", False), ("smtp+tls", True), ("smtps", True)]
)
def test_mail_arrives_encrypted(tmp_path, scheme, starts_plain):
    certificate, key = make_certificate(tmp_path)
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    tls.load_cert_chain(certificate, key)
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor() as threads:
        listener.settimeout(90)
        heard = threads.submit(receive_mail, listener, tls, starts_plain)
        settings = {"EMAIL_URL": f"{scheme}://127.0.0.1:{listener.getsockname()[1]}"}
        settings["SSL_CERT_FILE"] = certificate
        run = batak("sendtestemail", "player@batak.example", data_dir=tmp_path, **settings)
        assert (run.returncode, run.stderr) == (0, "")
        assert b"To: player@batak.example" in heard.result()


@pytest.mark.slow
def test_a_mail_server_that_is_not_there_gets_one_line(tmp_path):
    url = f"smtp+ssl://127.0.0.1:{free_port()}"
    run = batak("sendtestemail", "player@batak.example", data_dir=tmp_path, EMAIL_URL=url)
    assert_refused_in_one_line(run, "Connection refused")


@pytest.mark.parametrize("url", ["smtps://mail.example:465", "smtp+ssl://mail.example"])
def test_port_465_speaks_tls_from_the_first_byte(monkeypatch, url):
    monkeypatch.setenv("EMAIL_URL", url)
    mail = environment.mail()
    assert (mail["EMAIL_PORT"], mail["EMAIL_USE_SSL"]) == (465, True)
    assert "EMAIL_USE_TLS" not in mail
