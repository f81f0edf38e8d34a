import pytest

from tests.commands.test_commands import batak
from tests.harness.monitor import ask
from tests.harness.server import Server

PUBLIC = "https://batak.example:8443"


def test_djangos_deployment_checks_pass_with_an_https_address(tmp_path):
    run = batak("check", "--deploy", "--fail-level=WARNING", data_dir=tmp_path, BATAK_URL=PUBLIC)
    assert run.returncode == 0, run.stderr
    assert "no issues (1 silenced)" in run.stdout


@pytest.mark.slow
@pytest.mark.parametrize("trusted", ["127.0.0.1", ""])
def test_only_a_trusted_report_of_plain_http_is_redirected(trusted):
    with Server({"BATAK_URL": PUBLIC, "BATAK_TRUSTED_PROXIES": trusted}) as server:
        for said in ({}, {"X-Forwarded-Proto": "https"}):
            page = ask(server, "/rules/", Host="batak.example", **said)
            assert page.status == 200
            assert page.headers["Strict-Transport-Security"] == (
                "max-age=31536000; includeSubDomains"
            )
        plain = ask(server, "/rules/", Host="batak.example", **{"X-Forwarded-Proto": "http"})
        expected = (301, f"{PUBLIC}/rules/") if trusted else (200, None)
        assert (plain.status, plain.headers["Location"]) == expected


@pytest.mark.django_db
def test_a_site_on_plain_http_asks_for_no_https(client):
    page = client.get("/rules/")
    assert page.status_code == 200
    assert "Strict-Transport-Security" not in page
