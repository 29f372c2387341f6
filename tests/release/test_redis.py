"""A Redis that the release left behind, with cached answers and jobs in every state.

recorded/redis.json holds its keys, with bytes as Latin-1, and what the release said of each job.
Its worker had been killed in the middle of the running job.
"""

import time

import pytest

from tests.release.surface import recorded
from tests.servers import wait_until
from tests.service.support import RiggedServers

RELEASED = recorded("redis")
OPEN = RELEASED["open"]


def restore(client):
    def raw(text):
        return text.encode("latin-1")

    since = time.time() - RELEASED["recorded_at"]
    for key, entry in RELEASED["keys"].items():
        value = entry["value"]
        match entry["type"]:
            case "string":
                client.set(key, raw(value))
            case "list":
                client.rpush(key, *map(raw, value))
            case "set":
                client.sadd(key, *map(raw, value))
            case "hash":
                client.hset(key, mapping={name: raw(text) for name, text in value.items()})
            case "zset":
                client.zadd(key, {name: moment + since for name, moment in value.items()})
        if entry["ttl"] > 0:
            client.expire(key, entry["ttl"])


@pytest.fixture(scope="module")
def servers():
    with RiggedServers() as servers:
        yield servers


@pytest.fixture(scope="module")
def service(servers):
    redis = servers.redis()
    service = servers.service(redis_url=redis.url, processes=1)
    service.redis = redis
    return service


@pytest.fixture
def api(service):
    """A server of today on the recorded Redis, with no worker yet."""
    service.redis.client.flushall()
    restore(service.redis.client)
    return service


def read(api, job, method="GET", **options):
    # Past the spec's check: what the release stored lacks the fields that came later.
    return super(type(api), api).request(method, f"/v1/jobs/{job['id']}", **options).json()


def test_every_job_reads_as_it_did(api):
    for job in [OPEN["running"], *OPEN.values(), *RELEASED["ended"]]:
        assert read(api, job) == job


def test_cached_answers_are_not_served(api):
    for kind, body in RELEASED["cached"]:
        assert api.post(f"/v1/{kind}", body).headers["Cache-Status"] == "kibitz; fwd=miss"


def test_open_jobs_can_be_cancelled_and_the_others_finish(api, servers):
    assert read(api, OPEN["same hint"], "DELETE")["status"] == "cancelled"
    worker = servers.worker(redis_url=api.redis.url)
    jobs = {name: read(api, job, prefer="wait=30") for name, job in OPEN.items()}
    assert jobs["same hint"]["status"] == "cancelled"
    assert jobs["hint"]["result"]["move"]["notation"] == "QS>F"
    assert jobs["review"]["result"]["outcome"] == "not_lost"
    assert jobs["running"]["result"]["position"]
    verdicts = [each.get("verdict") for each in jobs["batch"]["result"]["results"]]
    assert verdicts == ["winnable", None, "winnable", "winnable", "winnable"]
    client = api.redis.client
    wait_until(lambda: not client.keys("kibitz:v1:search:*") and not client.keys("rq:queue:*"))
    assert all(client.ttl(key) > 0 for key in client.keys("kibitz:v1:ticket:*"))
    worker.kill()
