"""Servers and workers of two solver versions on one Redis.

tests/release/test_redis.py has the jobs of the first release, whose format was another.
"""

from kibitz.version import SOLVER_VERSION
from tests.servers import wait_until
from tests.service.rig import question
from tests.service.support import assert_won, problem


def solvers_of(worker):
    return {process.pid for process in worker.family()}


def test_a_worker_gets_the_questions_of_older_servers_but_never_of_newer_ones(rigged):
    old = rigged.stack(processes=1)
    settings = {"redis_url": old.redis.url, "rig_newer_by": 1, "processes": 1}
    new, asked = rigged.service(**settings), question()
    job = new.submit(asked)
    assert "older than this server" in problem(new.get("/readyz"), 503, "no_workers")["detail"]
    assert_won(old, old.submit(asked))
    assert new.get(job).json()["status"] == "queued", "nor does it share the old one's search"

    worker = rigged.worker(**settings)
    assert_won(new, job)
    assert new.searches(asked)[1] in solvers_of(worker), "nor is it served from the old cache"

    old.worker.terminate()
    wait_until(lambda: old.answers("/readyz"))
    late = question()
    job = old.submit(late)
    assert_won(old, job)
    assert_won(new, job)
    keys = old.redis.client.keys("kibitz:v2:cache:*")
    versions = sorted(int(key.split(b":")[3]) - SOLVER_VERSION for key in keys)
    assert versions == [0, 1, 1]
