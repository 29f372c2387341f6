"""The routes. Each reads a request, asks the dispatcher or the engine, and responds."""

from flask import Flask

from kibitz_service.openapi.spec import Api
from kibitz_service.routes import batch, deals, jobs, operations, questions


def register(app: Flask) -> Api:
    api = Api(app)
    for module in (questions, batch, jobs, deals, operations):
        api.register_blueprint(module.blueprint)
    return api
