import pytest

from tests.deploy.nginx import Nginx


@pytest.fixture
def nginx(tmp_path, monkeypatch):
    nginx = Nginx(tmp_path)
    monkeypatch.setenv("SSL_CERT_FILE", str(nginx.certificate))
    return nginx
