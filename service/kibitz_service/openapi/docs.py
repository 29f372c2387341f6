"""/openapi.yaml and its browser at /docs, served from installed files alone."""

import json
from functools import cache
from urllib.parse import quote

from flask import Flask, Response, render_template, request, url_for
from flask_swagger_ui import get_swaggerui_blueprint

from kibitz_service.openapi.spec import Api

# The base layout has no validator badge, which would call a server on the internet.
_OPTIONS = {
    "dom_id": "#swagger-ui",
    "deepLinking": True,
    "layout": "BaseLayout",
    "validatorUrl": None,
}


def serve_docs(app: Flask, api: Api) -> None:
    """Add both routes. Under a path prefix, their links and "Try it out" carry it."""
    text = cache(api.to_yaml)

    def description() -> Response:
        # Relative to this file's own address.
        servers = "servers:\n- url: .\n" if request.script_root else ""
        return Response(text() + servers, content_type="application/yaml")

    def browser() -> str:
        config = json.dumps(_OPTIONS | {"url": url_for("openapi")})
        fields = {"base_url": f"{quote(request.script_root)}/docs", "config_json": config}
        return render_template("index.template.html", app_name="Kibitz API", **fields)

    app.add_url_rule("/openapi.yaml", "openapi", description)
    # Our page comes first, as the blueprint's own has links that know of no prefix.
    for path in ("/docs", "/docs/", "/docs/index.html"):
        app.add_url_rule(path, "docs", browser)
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml"))
