"""Serves the page at /, its assets and texts under /page and the client at /kibitz.js."""

from pathlib import Path

from flask import Blueprint, Response, jsonify, request, send_from_directory

from kibitz_service.page.catalogues import LANGUAGES, catalogue, language_names

_CLIENT = Path(__file__).parent / "client"
_STATIC = Path(__file__).parent / "static"

# Stated, since a system's own table may give .js a type that browsers refuse for modules.
_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
    ".ts": "text/plain",
}

_POLICY = "; ".join(
    (
        "default-src 'none'",
        "script-src 'self'",
        "style-src 'self'",
        "img-src 'self'",
        "connect-src 'self'",
        "base-uri 'none'",
        "form-action 'none'",
        "frame-ancestors 'none'",
        "require-trusted-types-for 'script'",
        "trusted-types 'none'",
    )
)

blueprint = Blueprint("page", __name__)


@blueprint.get("/")
def index() -> Response:
    return _send(_STATIC, "index.html")


@blueprint.get("/page/<path:name>")
def asset(name: str) -> Response:
    return _send(_STATIC, name)


@blueprint.get("/page/texts/languages.json")
def languages() -> Response:
    return _send_json(language_names())


@blueprint.get(f"/page/texts/<any({', '.join(LANGUAGES[1:])}):language>.json")
def texts(language: str) -> Response:
    return _send_json(catalogue(language))


@blueprint.get("/kibitz.js", defaults={"name": "kibitz.js"})
@blueprint.get("/kibitz.d.ts", defaults={"name": "kibitz.d.ts"})
def client(name: str) -> Response:
    return _send(_CLIENT, name)


def _send_json(body: object) -> Response:
    response = jsonify(body)
    response.cache_control.no_cache = True
    response.add_etag()
    response.make_conditional(request)
    return response


def _send(folder: Path, name: str) -> Response:
    response = send_from_directory(folder, name, mimetype=_TYPES.get(Path(name).suffix))
    response.headers["Content-Security-Policy"] = _POLICY
    response.headers["X-Content-Type-Options"] = "nosniff"
    return response
