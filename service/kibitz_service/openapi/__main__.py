"""`make openapi`: record the examples' answers, then write openapi.yaml in the current folder."""

from pathlib import Path

from flask import Flask

from kibitz_service.openapi.recording import record

record()

from kibitz_service.routes import register  # noqa: E402  (the routes read what was just recorded)

Path("openapi.yaml").write_bytes(register(Flask(__name__)).to_yaml().encode())
