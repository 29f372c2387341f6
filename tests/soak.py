"""A soak: players, large batches, cancels and kills on a small Redis, with every answer checked.

bench/soak.py runs it for long, and tests/service/test_soak.py briefly.
"""

import random
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import psutil
import requests

from kibitz import Move
from tests.labelled import rows
from tests.servers import wait_until

REDIS_OPTIONS = ("--maxmemory", "8mb", "--appendonly", "yes", "--appendfsync", "no", "--save", "")
CACHE_MB = 1
# Scripts, the tables of keys, and what Redis notes of each command that it has seen.
SLACK_BYTES = 1.5 * 2**20
JOB_S = 900


def kill_solver(service, chance):
    with suppress(psutil.NoSuchProcess):
        chance.choice(service.worker.family()[1:]).kill()


def stop_solver(service, chance):
    with suppress(psutil.NoSuchProcess):
        chance.choice(service.worker.family()[1:]).suspend()


def kill_worker(service, chance):
    service.worker.kill()
    service.worker.start()
    service.worker.wait_until(lambda: len(service.worker.family()) > 3)


def kill_server_process(service, chance):
    with suppress(psutil.NoSuchProcess):
        chance.choice(service.family()[1:]).kill()


def kill_redis(service, chance):
    service.redis.kill()
    service.redis.start()


FAULTS = (kill_solver, stop_solver, kill_worker, kill_server_process, kill_redis)


def check(kind, row, body, answer):
    """Hold the answer to the label, and its moves to the referee."""
    game = row["game"]
    assert answer["verdict"] in (row["verdict"], "unknown"), (body, answer)
    assert answer["position"] == row["position"], (body, answer)
    if kind == "hint":
        game.play_line(Move.parse(step["notation"]) for step in answer["plan"])
        excused = answer["phase"] in ("won", "stuck") or answer["reason"]["code"] == "busy"
        assert answer["move"] or excused, (body, answer)
    if kind == "solution":
        end = game.play_line(map(Move.parse, answer["line"].split()))
        assert end.position.is_won == (answer["verdict"] == "winnable"), (body, answer)
    if kind == "review" and answer.get("unknown_because") != "busy":
        assert [move["notation"] for move in answer["history"]] == body["history"].split()


class Soak:
    def __init__(self, servers, seed, job_ttl_s, batch_items):
        settings = {"solvers": 1, "cache_mb": CACHE_MB, "job_ttl_s": job_ttl_s}
        self.service = servers.stack(*REDIS_OPTIONS, **settings)
        self.seen = Counter()
        self._seed = seed
        self._batch_items = batch_items
        self._positions = [row for row in rows("midgame") if float(row["peer_ms"]) < 1]
        self._deals = [row for row in rows("deals-draw3")[:300] if float(row["peer_ms"]) < 5]
        self._end = 0

    def run(self, seconds, faults, fault_every_s):
        """Raises at the first wrong answer or lost job. Returns Redis's size before and after."""
        resting = self._size()
        self._end = time.monotonic() + seconds

        def fault(chance):
            cause = chance.choice(faults)
            cause(self.service, chance)
            self.seen[cause.__name__] += 1

        actors = [(self._hint, 0.2)] * 2 + [(self._solution, 3), (fault, fault_every_s)]
        actors += [(self._batch, seconds**0.5 / 2)] * 3
        with ThreadPoolExecutor(len(actors)) as pool:
            for actor in [pool.submit(self._repeat, at, *it) for at, it in enumerate(actors)]:
                actor.result()
        wait_until(lambda: not self._keys_of_jobs(), JOB_S, every=0.5)
        client = self.service.redis.client
        cached = client.llen("kibitz:v2:cache-order")
        assert sum(map(int, client.hvals("kibitz:v2:holders"))) == cached
        assert len(client.keys("kibitz:v2:answer:*")) == client.hlen("kibitz:v2:holders")
        cache, size = int(client.get("kibitz:v2:cache-bytes") or 0), self._size()
        assert cache <= CACHE_MB * 2**20 and size < resting + cache + SLACK_BYTES
        wait_until(lambda: self.service.answers("/readyz"))
        return {"resting": resting, "at the end": size, "of which the cache": cache}

    def _repeat(self, number, act, pause_s):
        chance = random.Random(f"{self._seed}:{number}")
        try:
            while time.monotonic() < self._end:
                act(chance)
                pause = chance.uniform(0.5, 1.5) * pause_s
                time.sleep(max(0, min(pause, self._end - time.monotonic())))
        finally:
            self._end = 0

    def _hint(self, chance):
        self._one(chance, "hint", chance.choice(self._positions))

    def _solution(self, chance):
        limit_ms = chance.choice((200, 500, 2100))
        self._one(chance, "solution", chance.choice(self._deals), time_limit_ms=limit_ms)

    def _one(self, chance, kind, row, **fields):
        body = _request(row, **fields)
        if answer := self._ask(chance, kind, body, as_job=chance.random() < 0.3):
            self._check(kind, row, body, answer)

    def _batch(self, chance):
        kind = chance.choice(("verdict", "hint", "solution", "review"))
        most = self._batch_items // {"verdict": 1, "hint": 2, "solution": 4, "review": 16}[kind]
        pool = self._deals if kind == "review" else self._positions
        chosen = chance.choices(pool, k=chance.randint(most // 2, most))
        bodies = [_request(row, time_limit_ms=chance.randint(20, 40)) for row in chosen]
        if kind == "review":
            # Whole passes through the stock, which end where they began.
            bodies = [it | {"history": ("D " * 8 + "R ") * chance.randint(1, 222)} for it in bodies]
        batch = {"question": kind, "requests": bodies}
        if answers := self._ask(chance, "batch", batch, as_job=chance.random() < 0.8):
            for row, body, answer in zip(chosen, bodies, answers["results"], strict=True):
                self._check(kind, row, body, answer)

    def _check(self, kind, row, body, answer):
        if "code" in answer:
            assert answer["code"] == "solver_lost", answer
            self.seen["solver_lost"] += 1
        else:
            check(kind, row, body, answer)
            self.seen[f"{kind} checked"] += 1

    def _ask(self, chance, route, body, as_job):
        """The answer or its problem, or None if it was refused or cancelled."""
        cancel = chance.random() < 0.25
        prefer = "respond-async" if as_job else None
        response = self._send("POST", f"/v1/{route}", json=body, prefer=prefer)
        if response is None or response.status_code != 202:
            return None if response is None else response.json()
        path, method = response.headers["Location"], "DELETE" if cancel else "GET"

        def ended():
            response = self._send(method, path, prefer="wait=5")
            if response is None:
                return None
            assert response.ok, f"an accepted job is lost: {response.text}"
            job = response.json()
            return job["status"] not in ("queued", "running") and job

        job = wait_until(ended, JOB_S, every=0.2)
        assert cancel or job["status"] != "cancelled"
        self.seen[f"job {job['status']}"] += 1
        return job.get("result") or job.get("error")

    def _send(self, method, path, **options):
        try:
            response = self.service.request(method, path, **options)
        except (requests.ConnectionError, requests.exceptions.ChunkedEncodingError):
            self.seen["cut off"] += 1
            return None
        if response.status_code == 503:
            self.seen[response.json()["code"]] += 1
            return None
        return response

    def _keys_of_jobs(self):
        kinds = ("ticket", "search", "ended", "waiting", "leases", "due", "reserved")
        return [key for kind in kinds for key in self.service.redis.client.keys(f"*:v2:{kind}*")]

    def _size(self):
        """Without the buffers of connections and of the append-only file."""
        memory = self.service.redis.client.info("memory")
        return memory["used_memory"] - memory["mem_clients_normal"] - memory["mem_aof_buffer"]


def _request(row, **fields):
    return {"position": row["position"], "rules": row["game"].rules.to_dict(), **fields}
