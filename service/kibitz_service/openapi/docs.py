"""/openapi.yaml and its browser at /docs, served from installed files alone."""

from functools import cache

from flask import Flask, Response
from flask_swagger_ui import get_swaggerui_blueprint

from kibitz_service.openapi.spec import Api


def serve_docs(app: Flask, api: Api) -> None:
    text = cache(api.to_yaml)
    app.add_url_rule(
        "/openapi.yaml", "openapi", lambda: Response(text(), content_type="application/yaml")
    )
    # The base layout has no validator badge, which would call a server on the internet.
    options = {"app_name": "Kibitz API", "layout": "BaseLayout", "validatorUrl": None}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.yaml", options))
    app.add_url_rule("/docs", "docs", app.view_functions["swagger_ui.show"])
