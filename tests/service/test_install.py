"""Kibitz as a user installs it: outside the checkout, with only its declared dependencies."""

import shutil
import subprocess
import sys

import pytest

from tests.conftest import need
from tests.servers import ROOT, wait_until

HINT = {"position": "greenfelt:815", "rules": {"draw": 3}}


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def clone(tmp_path_factory):
    """A repository of the files that git would commit now."""
    git, folder = need("git"), tmp_path_factory.mktemp("clone")
    for name in run(git, "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).is_file():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    run(git, "init", cwd=folder)
    run(git, "add", ".", cwd=folder)
    identity = ["-c", "user.name=test", "-c", "user.email=test@localhost"]
    run(git, *identity, "commit", "--no-gpg-sign", "--no-verify", "-m", "test", cwd=folder)
    return folder


@pytest.fixture(scope="module")
def venv(tmp_path_factory):
    folder = tmp_path_factory.mktemp("venv")
    run(sys.executable, "-m", "venv", folder)
    return folder / "bin"


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_the_installed_commands_answer_a_hint(source, clone, venv, servers, tmp_path):
    need("redis-server")
    package = f"git+{clone.as_uri()}"
    if source == "wheel":
        run(venv / "pip", "wheel", "--no-deps", "--wheel-dir", tmp_path, clone)
        [package] = tmp_path.glob("*.whl")
    run(venv / "pip", "uninstall", "--yes", "kibitz")
    run(venv / "pip", "install", "--no-compile", package)
    servers.service_command = [venv / "kibitz-service"]
    servers.worker_command = [venv / "kibitz-worker"]
    service = (
        servers.service() if source == "git" else servers.stack(quick_search_ms=0, processes=1)
    )
    wait_until(lambda: service.post("/v1/hint", HINT).json().get("verdict") == "winnable")
    assert service.post("/v1/hint", HINT).json()["move"]["notation"]
    assert all(service.get(path).ok for path in ("/", "/kibitz.js", "/docs", "/openapi.yaml"))
    assert "compiling" not in service.log  # The checkout's compiled code serves any install.
