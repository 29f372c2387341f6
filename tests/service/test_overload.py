"""A server with one solver a queue and little room, on both back ends.

The rigged engine holds searches until a test releases them, so no test races the clock.
"""

import socket
from concurrent.futures import ThreadPoolExecutor, as_completed, wait
from contextlib import ExitStack
from itertools import islice

import pytest

from kibitz_service.middleware import Shedder
from tests.servers import wait_until
from tests.service.rig import HELD, question
from tests.service.support import RiggedServers, at_once, flat, problem


@pytest.fixture(scope="module")
def small(backend):
    with RiggedServers() as servers:
        limits = {"max_queue": 2, "max_background_queue": 3, "max_waiting": 4, "processes": 1}
        yield servers.either(backend, queue_wait_ms=500, **limits)


@pytest.fixture
def blocker(small):
    """A job that has the background queue's only solver."""
    body = question(HELD, time_limit_ms=30_000)
    job = small.submit(body)
    small.job_when(job, "running")
    yield body
    small.delete(job)


def test_a_request_that_no_solver_reaches_is_busy_and_leaves_nothing_behind(small, blocker):
    body = question(HELD, time_limit_ms=5000)
    response = small.get("/v1/hint", params=flat(body))
    assert (response.json()["verdict"], response.json()["unknown_because"]) == ("unknown", "busy")
    assert (response.json()["move"], response.json()["reason"]["code"]) == (None, "busy")
    assert response.headers["Cache-Control"] == "no-store"
    assert small.metric("kibitz_queue_depth") == 0
    small.release(body)
    assert small.post("/v1/hint", body).json()["verdict"] == "winnable"


def test_a_search_that_has_begun_gets_its_whole_time_limit(small):
    body = question(HELD, time_limit_ms=30_000)
    small.job_when(small.submit(body), "running")
    with ThreadPoolExecutor() as pool:
        call = pool.submit(small.post, "/v1/verdict", body)
        assert not wait([call], timeout=1.5).done, "three times the wait for a solver"
        small.release(body)
    assert call.result().json()["verdict"] == "winnable"


def test_solutions_and_reviews_cannot_take_the_solver_or_the_room_of_a_hint(small):
    bodies = [question(HELD) for _ in range(3)]
    jobs = [small.submit(bodies[0], "solution")]
    wait_until(lambda: small.searches(bodies[0]))
    jobs += [small.submit(body, "review") for body in bodies[1:]]
    before = small.metric("kibitz_queue_wait_seconds_count", queue="hint")
    assert small.job_when(small.submit(question(), "hint"), "done")["result"]["move"]
    assert small.metric("kibitz_queue_wait_seconds_count", queue="hint") == before + 1
    for job in jobs:
        small.delete(job)


def test_a_full_queue_sheds_new_searches_and_then_recovers(small, blocker):
    bodies = [question(time_limit_ms=5000) for _ in range(4)]
    jobs = [small.submit(body) for body in bodies[:3]]
    assert small.metric("kibitz_queue_depth", queue="background") == 3
    problem(small.post("/v1/verdict", bodies[3], prefer="respond-async"), 503, "queue_full")
    batch = {"question": "hint", "requests": bodies}
    problem(small.post("/v1/batch", batch), 503, "queue_full")
    jobs.append(small.submit(bodies[0]))
    small.job_when(small.submit(question()), "done")
    small.release(blocker)
    for job in jobs:
        small.job_when(job, "done")
    small.job_when(small.submit(bodies[3]), "done")


def test_waiting_requests_cannot_take_the_threads_that_others_need(small, blocker):
    cached = question()
    small.post("/v1/hint", cached)
    # More than the server has threads.
    with ThreadPoolExecutor(100) as pool:
        calls = [pool.submit(small.post, "/v1/verdict", blocker) for _ in range(100)]
        for call in islice(as_completed(calls), 96):
            problem(call.result(), 503, "overloaded")
        assert small.get("/healthz").ok
        assert small.post("/v1/hint", cached).headers["Cache-Status"] == "kibitz; hit"
        assert small.post("/v1/hint", question()).json()["verdict"] == "winnable"
        assert small.post("/v1/hint", question(HELD, time_limit_ms=20)).status_code == 200
        assert small.post("/v1/verdict", blocker, prefer="respond-async, wait=9").status_code == 202
        assert sum(not call.done() for call in calls) == 4
        small.release(blocker)
    assert sum(call.result().ok for call in calls) == 4


def test_a_burst_is_let_through_and_a_standing_backlog_is_shed():
    shedder = Shedder(shed_after_ms=500)
    moments = [(0.1, 1.0), (0.1, 1.4), (0.0, 1.45), (0.1, 1.6), (0.1, 2.2), (0.0, 2.3), (0.1, 2.4)]
    admitted = [shedder.admits(waited_s, now) for waited_s, now in moments]
    assert admitted == [True, True, True, True, False, True, False]
    assert shedder.admits(0.0, 9.0) and shedder.admits(0.1, 9.1)


def test_a_process_that_falls_behind_sheds_questions_but_not_probes(rigged):
    service = rigged.service(shed_after_ms=1, cors_origins="https://game.example")
    origin = {"Origin": "https://game.example"}

    def behind_a_crowd(call):
        """Each client that stalls takes a whole turn, so those after them are late."""
        with ExitStack() as crowd:
            for _ in range(100):
                address = ("127.0.0.1", service.port)
                crowd.enter_context(socket.create_connection(address)).sendall(b"GET")
            return at_once(20, call)

    def shed():
        responses = behind_a_crowd(lambda: service.post("/v1/hint", question(), headers=origin))
        return [response for response in responses if not response.ok]

    for response in wait_until(shed):
        problem(response, 503, "overloaded")
        assert response.headers["Access-Control-Allow-Origin"] == origin["Origin"]
    assert all(behind_a_crowd(lambda: service.get("/healthz").ok))
    wait_until(lambda: service.post("/v1/hint", question()).ok)
