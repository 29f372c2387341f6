"""One question about many positions."""

import time
from typing import Any, cast

from flask import Response
from marshmallow import ValidationError

from kibitz import InvalidFieldError, KibitzError
from kibitz.advice.question import Kind
from kibitz.advice.request import question_of
from kibitz_service.context import current
from kibitz_service.openapi import examples
from kibitz_service.openapi.spec import API_ERRORS, CACHE_STATUS, Blueprint
from kibitz_service.parsing import field_problem
from kibitz_service.responses import check_jobs_can_be_read, preference, reply_response
from kibitz_service.routes.questions import ROUTES
from kibitz_service.schemas.answers import BatchResultsSchema
from kibitz_service.schemas.requests import BatchSchema
from kibitz_worker.dispatcher import check_can_wait
from kibitz_worker.jobs import Item, Job
from kibitz_worker.outcome import Outcome
from kibitz_worker.problems import refusal

MAX_BATCH_MOVES = 200_000

blueprint = Blueprint("batch", __name__, url_prefix="/v1", description="About many positions.")


@blueprint.route("/batch", methods=["POST"], parameters=["Prefer"])
@blueprint.operation("batch", 202, 400, 413, 422, *API_ERRORS)
@blueprint.response(200, BatchResultsSchema, example=examples.BATCH_RESULTS, headers=CACHE_STATUS)
@blueprint.arguments(BatchSchema(), example=examples.BATCH)
def batch(fields: dict[str, Any]) -> Response:
    """One question about many positions

    A batch runs on the background queue. Without `Prefer: respond-async`, its items share 30 s.
    """
    dispatcher, wish = current().dispatcher, preference()
    arrived_at, kind, bodies = time.monotonic(), fields["question"], fields["requests"]
    if wish.job:
        check_jobs_can_be_read()
    if sum(map(_history_length, bodies)) > MAX_BATCH_MOVES:
        raise InvalidFieldError(
            f"the histories of a batch may hold {MAX_BATCH_MOVES} moves in all", "/requests"
        )
    with dispatcher.admission.admit("batch"):
        items = [_item(kind, body, at, wish.job) for at, body in enumerate(bodies)]
        reply = (
            dispatcher.start_batch(items)
            if wish.job
            else dispatcher.answer_batch(items, arrived_at)
        )
    return reply_response(
        dispatcher.linger(reply, wish.wait_s) if isinstance(reply, Job) else reply
    )


def _item(kind: Kind, body: Any, index: int, as_job: bool) -> Item:
    try:
        question = question_of(kind, ROUTES[kind].body.load(body))
        if not as_job:
            check_can_wait(question)
        return question
    except ValidationError as error:
        problem = field_problem(cast(dict[str, Any], error.messages))
    except KibitzError as error:
        problem = refusal(error)
    return Outcome.of_problem(problem, f"/requests/{index}")


def _history_length(body: object) -> int:
    history = body.get("history") if isinstance(body, dict) else None
    if isinstance(history, str):
        return len(history.split())
    return len(history) if isinstance(history, list) else 0
