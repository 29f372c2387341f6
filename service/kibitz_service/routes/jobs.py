"""Reading and cancelling jobs."""

from flask import Response

from kibitz_service.context import current
from kibitz_service.openapi import examples
from kibitz_service.openapi.spec import API_ERRORS, Blueprint, header
from kibitz_service.responses import check_jobs_can_be_read, job_response, preference
from kibitz_service.schemas.answers import JobSchema
from kibitz_worker.dispatcher import MAX_WAIT_S
from kibitz_worker.jobs import Job
from kibitz_worker.problems import ProblemError

blueprint = Blueprint(
    "jobs", __name__, url_prefix="/v1", description="Questions asked with `Prefer: respond-async`."
)

_ID = {"in": "path", "name": "id", "example": examples.JOB_ID, **header("From the 202.")}
_WAIT = {
    "in": "header",
    "name": "Prefer",
    "example": "wait=10",
    **header(f"`wait=N` holds the request until the job ends, for up to {MAX_WAIT_S} seconds."),
}


@blueprint.route("/jobs/<id>", parameters=[_ID])
@blueprint.operation("getJob", 404, *API_ERRORS, parameters=[_WAIT])
@blueprint.response(200, JobSchema, example=examples.DONE_JOB)
def read_job(id: str) -> Response:
    """A job's status, with its result once it is done"""
    return _respond(current().dispatcher.job(id, preference().wait_s))


@blueprint.route("/jobs/<id>", methods=["DELETE"], parameters=[_ID])
@blueprint.operation("cancelJob", 404, *API_ERRORS)
@blueprint.response(200, JobSchema, example=examples.CANCELLED_JOB)
def cancel_job(id: str) -> Response:
    """Cancel a job

    Others who asked the same question keep their jobs. A job that has ended stays as it is.
    """
    return _respond(current().dispatcher.backend.cancel(id))


def _respond(job: Job | None) -> Response:
    if not job:
        check_jobs_can_be_read()
        kept = f"a job is kept for {current().settings.job_ttl_s} s after it ends"
        raise ProblemError(404, "job_not_found", f"there is no such job; {kept}")
    return job_response(job)
