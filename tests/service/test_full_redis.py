"""Real servers on a Redis of 16 MB."""

import psutil
import pytest

from tests.servers import wait_until
from tests.service.rig import HELD, question
from tests.service.support import RiggedServers, assert_recovers, assert_won, problem, running_job


@pytest.fixture(scope="module")
def stack():
    with RiggedServers() as servers:
        yield servers.stack("--save", "", "--maxmemory", "16mb", processes=1)


def test_a_batch_with_more_answer_than_redis_has_memory_ends_and_can_be_read(stack):
    history = ("D " * 8 + "R ") * 222
    requests = [
        {
            "position": "greenfelt:815",
            "rules": {"draw": 3, "redeals_left": left},
            "history": history,
        }
        for left in range(1000, 1030)
    ]
    job = stack.submit({"question": "review", "requests": requests}, "batch")
    assert stack.job_when(stack.submit(question(), "hint"), "done")
    # Not through the spec's check, which is slow on 60,000 moves.
    read = super(type(stack), stack).request
    wait_until(lambda: b'"done",' in read("GET", job, prefer="wait=30").content[:70], 300)
    plain = read("GET", job, headers={"Accept-Encoding": "identity"})
    assert int(plain.headers["Content-Length"]) == len(plain.content) > 16 * 2**20
    assert [len(each["history"]) for each in plain.json()["result"]["results"]] == [1998] * 30
    packed = read("GET", job)
    assert (packed.headers["Content-Encoding"], packed.content) == ("gzip", plain.content)
    assert stack.answers("/readyz")


def test_batches_are_refused_while_hints_still_have_room(stack):
    blocker, _ = running_job(stack)
    jobs = []
    while True:
        bodies = [question() for _ in range(300)]
        batch = {"question": "solution", "requests": bodies}
        if not (response := stack.post("/v1/batch", batch, prefer="respond-async")).ok:
            break
        jobs.append(response.headers["Location"])
    assert "send fewer items" in problem(response, 503, "redis_full")["detail"]
    assert stack.metric("kibitz_queue_depth") == 300 * len(jobs) > 0
    assert stack.post("/v1/hint", question(HELD, time_limit_ms=20)).status_code == 200
    for job in jobs:
        assert stack.delete(job).json()["status"] == "cancelled"
    stack.delete(stack.submit(batch, "batch"))
    stack.release(blocker)


def test_when_others_fill_redis_jobs_still_end_and_dead_solvers_are_replaced(stack):
    body, running = running_job(stack)
    queued, unwanted = (stack.submit(question(time_limit_ms=5000)) for _ in range(2))
    mend = stack.redis.fill_up()
    try:
        psutil.Process(stack.searches(body)[0]).kill()
        assert stack.delete(unwanted).json()["status"] == "cancelled"
        stack.release(body)
        assert_won(stack, running)
        assert_won(stack, queued)
    finally:
        mend()
    assert_recovers(stack)
    assert "Traceback" not in stack.log
