"""openapi.yaml is current, its examples are true, and the server keeps to it."""

import os
import re
import subprocess
from pathlib import Path

import pytest

from tests.servers import BIN, ROOT
from tests.service.support import check_against_spec, spec, validator

OPERATIONS = [
    pytest.param(method.upper(), path, item, id=item[method]["operationId"])
    for path, item in spec()["paths"].items()
    for method in item
    if method != "parameters"
]


def test_the_committed_file_is_what_the_server_makes(service):
    served = service.get("/openapi.yaml").content
    assert served == (ROOT / "openapi.yaml").read_bytes(), "run: make openapi"


@pytest.mark.parametrize(("method", "path", "item"), OPERATIONS)
def test_every_route_has_an_example_that_is_its_real_answer(service, method, path, item):
    operation = item[method.lower()]
    [answer] = operation["responses"]["200"]["content"].values()
    assert answer["example"]
    if "$ref" in answer["schema"]:
        validator(answer["schema"]["$ref"]).validate(answer["example"])
    needed = [*item.get("parameters", ()), *operation.get("parameters", ())]
    needed = [it for it in needed if it.get("required") or "example" in it.get("schema", ())]
    path = path.format(**{it["name"]: it["example"] for it in needed if it["in"] == "path"})
    query = {it["name"]: it["schema"]["example"] for it in needed if it["in"] == "query"}
    body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
    response = service.request(method, path, params=query, json=body.get("example"))
    assert response.status_code == (404 if "/jobs/" in path else 200)
    check_against_spec(method, path, response)
    if response.ok and path != "/metrics":
        assert response.json() == answer["example"], "run: make openapi"


def test_the_example_of_a_refusal_is_real(service):
    [invalid] = spec()["components"]["responses"]["Invalid"]["content"].values()
    response = service.post("/v1/hint", {"position": "kpat:1", "rules": {}})
    assert response.json() == invalid["example"]


def test_describing_the_api_loads_no_solver():
    code = "import sys, kibitz_service.routes; sys.exit('numba' in sys.modules)"
    assert subprocess.run([BIN / "python", "-c", code]).returncode == 0


def test_docs_load_nothing_from_elsewhere(service):
    page = service.get("/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert any(asset.endswith(".js") for asset in assets)
    assert all(asset.startswith("/docs/") and service.get(asset).ok for asset in assets)
    assert '"url": "/openapi.yaml"' in page


def test_schemathesis_finds_no_server_error_and_no_answer_outside_the_spec(service, tmp_path):
    checks = (
        "not_a_server_error,status_code_conformance,content_type_conformance,"
        "response_headers_conformance,response_schema_conformance"
    )
    command = [BIN / "schemathesis", "run", ROOT / "openapi.yaml", "--url", service.url]
    options = ["--checks", checks, "--phases", "fuzzing", "--seed", "1", "--max-examples", "10"]
    env = os.environ | {"SCHEMATHESIS_HOOKS": str(Path(__file__).with_name("fuzz_hooks.py"))}
    run = subprocess.run(
        [*command, *options], cwd=tmp_path, env=env, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stdout + run.stderr
