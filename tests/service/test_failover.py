"""Redis as it is really deployed: with a replica that takes over, Sentinel, or an ACL."""

import pytest

from kibitz_worker.problems import UnavailableError
from kibitz_worker.redis.backend import RedisBackend
from kibitz_worker.settings import Settings
from tests.servers import Address, wait_until
from tests.service.support import RiggedServers, assert_recovers, assert_won, running_job


def assert_survives(servers, url, replica, fail_over):
    servers.worker(redis_url=url, wait=False)
    service = servers.service(redis_url=url, processes=1)
    assert_recovers(service)
    body, job = running_job(service)
    wait_until(lambda: replica.client.keys(f"*{job.split('/')[-1]}"))
    fail_over()
    service.release(body)
    assert_won(service, job)
    assert_recovers(service)
    assert replica.client.info()["role"] == "master"
    assert "Traceback" not in service.log


def test_a_failover_behind_one_address(rigged):
    primary = rigged.redis()
    replica, address = rigged.replica(primary), rigged.own(Address(primary))
    assert_survives(rigged, address.url, replica, lambda: address.fail_over(replica))


def test_a_failover_by_sentinel(rigged):
    primary = rigged.redis()
    replica = rigged.replica(primary)
    assert_survives(rigged, rigged.sentinel(primary).url, replica, primary.kill)


@pytest.fixture(scope="module")
def redis():
    with RiggedServers() as servers:
        yield servers.redis()


def check(url):
    """What /readyz says."""
    with pytest.raises(UnavailableError) as caught:
        RedisBackend(Settings(redis_url=url, redis_timeout_ms=10_000)).check()
    return caught.value.detail


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ("~kibitz:* +@all", "~rq:*"),
        ("~rq:* +@all", "~kibitz:*"),
        ("~* +@all -@scripting", "run scripts"),
        ("~kibitz:* ~rq:* +@all -@dangerous", "no kibitz-worker"),
    ],
)
def test_what_an_acl_lacks_is_named(redis, rules, words):
    redis.client.execute_command(f"ACL SETUSER game reset on >secret {rules}")
    assert words in check(redis.url.replace("//", "//game:secret@"))


def test_what_is_wrong_with_the_url_is_named(rigged, redis):
    assert "no database" in check(redis.url.removesuffix("0") + "99")
    assert "password" in check(redis.url.replace("//", "//nobody:wrong@"))
    assert "no Sentinel knows" in check(f"redis+sentinel://127.0.0.1:{redis.port}/main")
