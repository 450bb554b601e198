import io
import ipaddress
import socket
from typing import NamedTuple

import pytest
from hypothesis import HealthCheck, settings

from anchortrans.cli.app import run
from tests.support import SHARED, require

settings.register_profile(
    "seeded", derandomize=True, max_examples=100, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


class Outcome(NamedTuple):
    status: int
    out: str
    err: str


@pytest.fixture(scope="session")
def shared():
    """The reference data beside the checkout."""
    require(SHARED.is_dir(), "../shared is not beside the checkout")
    return SHARED


@pytest.fixture(scope="session", autouse=True)
def _own_cache(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ANCHORTRANS_CACHE", str(tmp_path_factory.mktemp("cache")))
        patch.setenv("ANCHORTRANS_DATA", str(tmp_path_factory.mktemp("data")))
        yield


@pytest.fixture(autouse=True)
def _loopback_only(monkeypatch):
    """The default source is live Wikipedia, so a test that forgets to name one must fail, not call out."""
    resolve = socket.getaddrinfo

    def guarded(host, *arguments, **options):
        if host not in (None, "", "localhost"):
            try:
                ipaddress.ip_address(host)
            except ValueError:
                pytest.fail(f"a test tried to resolve {host}")
        return resolve(host, *arguments, **options)

    monkeypatch.setattr(socket, "getaddrinfo", guarded)


@pytest.fixture
def cli(capsys, monkeypatch):
    """Run the command in this process: `cli("lookup", "Lisbon", ..., stdin="...")`."""
    monkeypatch.setattr("anchortrans.cli.console._SILENT_SECONDS", 3600)  # however slow the machine is

    def invoke(*arguments, stdin=""):
        data = stdin if isinstance(stdin, bytes) else stdin.encode()
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data), encoding="utf-8"))
        status = run([str(argument) for argument in arguments])
        return Outcome(status, *capsys.readouterr())

    return invoke
