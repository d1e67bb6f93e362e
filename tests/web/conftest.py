import pytest
from fastapi.testclient import TestClient

from demijohn.web.app import create_app


@pytest.fixture
def client():
    with TestClient(create_app(), base_url="http://127.0.0.1") as opened:
        yield opened


@pytest.fixture
def do(client):
    """Send a cellar command's form, and require that it is taken."""

    def send(command, files=None, **fields):
        reply = client.post(f"/do/{command.replace(' ', '/')}", data=fields, files=files)
        assert reply.status_code == 200, reply.text
        return reply.json()

    return send
