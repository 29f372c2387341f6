"""The caches' size caps, and damage in Redis."""

import random

import pytest

import kibitz
from kibitz import Question, Rules
from kibitz_worker.cache import MemoryCache
from kibitz_worker.outcome import Outcome
from kibitz_worker.redis.backend import RedisBackend
from kibitz_worker.settings import Settings
from tests.conftest import need
from tests.servers import Servers
from tests.service.rig import ENDGAME

# Random, so that it is as large when compressed.
BODY = random.Random(1).randbytes(100_000)


@pytest.fixture(scope="module")
def redis():
    need("redis-server")
    with Servers() as servers:
        yield servers.redis()


@pytest.fixture
def shared(redis):
    redis.client.flushall()
    return RedisBackend(Settings(redis_url=redis.url, redis_timeout_ms=10_000, cache_mb=1))


@pytest.fixture(params=["memory", "redis"])
def cache(request):
    return MemoryCache(1) if request.param == "memory" else request.getfixturevalue("shared").cache


def keep(cache, number, body=BODY, clocked=False):
    question = Question.of("verdict", ENDGAME, Rules(3, number))
    cache.keep(question, kibitz.ask(question), Outcome("reusable", body), clocked=clocked)
    return question


def bodies(cache, questions):
    return [outcome and outcome.body for outcome in cache.find(questions)]


def test_the_oldest_entries_make_way_for_new_ones(cache):
    questions = [keep(cache, number) for number in range(30)]
    assert bodies(cache, questions) == [None] * 20 + [BODY] * 10


def test_an_answer_larger_than_the_cache_leaves_it_as_it_was(cache):
    assert bodies(cache, [keep(cache, 0), keep(cache, 1, BODY * 11)]) == [BODY, None]


def test_a_cache_of_size_zero_is_off():
    cache = MemoryCache(0)
    assert bodies(cache, [keep(cache, 0, b"{}")]) == [None]


def test_what_the_clock_decided_expires_soon(shared, redis):
    keep(shared.cache, 0, clocked=True)
    keep(shared.cache, 1)
    soon, late = sorted(map(redis.client.ttl, redis.client.keys("kibitz:v2:cache:*")))
    assert 0 < soon <= 300 < late


DAMAGE = {
    "flipped": lambda client, key, _: client.setrange(key, 20, b"y"),
    "cut short": lambda client, key, _: client.set(key, client.get(key)[:-1]),
    "empty": lambda client, key, _: client.set(key, b""),
    "another type": lambda client, key, _: client.delete(key) and client.rpush(key, 1),
    "another answer": lambda client, key, other: client.copy(other, key, replace=True),
}


@pytest.mark.parametrize("keys", ["kibitz:v2:cache:*", "kibitz:v2:answer:*"])
@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_entry_is_a_miss_until_it_is_written_again(shared, redis, damage, keys):
    question = keep(shared.cache, 0)
    [key] = redis.client.keys(keys)
    keep(shared.cache, 1, b"other")
    [other] = set(redis.client.keys(keys)) - {key}
    DAMAGE[damage](redis.client, key, other)
    assert bodies(shared.cache, [question]) == [None]
    assert bodies(shared.cache, [keep(shared.cache, 0)]) == [BODY]


@pytest.mark.parametrize("key", ["kibitz:v2:cache-order", "kibitz:v2:cache-bytes"])
@pytest.mark.parametrize("command", ["SET", "SADD"])
def test_the_cache_outlives_damage_to_its_books(shared, redis, key, command):
    redis.client.execute_command(command, key, "junk")
    questions = [keep(shared.cache, number) for number in range(12)]
    assert bodies(shared.cache, questions) == [None] * 2 + [BODY] * 10


def test_an_answer_stays_until_its_last_entry_goes(shared, redis):
    for number in range(10):
        keep(shared.cache, number)
    [first] = redis.client.keys("kibitz:v2:answer:*")
    for number in range(10):
        assert redis.client.exists(first)
        keep(shared.cache, 10 + number, BODY[::-1])
    assert not redis.client.exists(first)


def test_the_cache_gives_way_when_redis_is_full(shared, redis):
    questions = [keep(shared.cache, number, BODY + bytes(number)) for number in range(10)]
    redis.client.config_set("maxmemory", redis.client.info()["used_memory"] - 500_000)
    try:
        shared.keep_up()
        assert shared.workers() == []
    finally:
        redis.client.config_set("maxmemory", 0)
    assert bodies(shared.cache, questions[:1]) == [None]
