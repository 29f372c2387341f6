"""The service under load, with gunicorn, Redis, a worker and this client on one machine.

python -m bench.http_load RUN [--embedded] [--install BIN] [--beside BIN] [NAME=VALUE ...]
"""

import argparse
import asyncio
import json
import time
from collections import Counter
from itertools import count, islice

from bench.traffic import Client, encode, percentile, players, request_for, spread
from tests.labelled import rows
from tests.servers import Servers
from tests.service.rig import question

P99_MS = 250


def start(servers, options):
    return (servers.service if options.embedded else servers.stack)(**options.settings)


def prepared(seed, size, **mix):
    """Made beforehand, so that making them takes no time from the server."""
    return iter(list(islice(players(seed, **mix), size)))


async def hints(client, requests, rate, seconds, label):
    results = await client.at_rate(requests, rate, seconds)
    statuses = dict(Counter(result.status for result in results))
    times = [result.ms for result in results if result.status == 200]
    busy = sum(b'"unknown_because":"busy"' in result.body for result in results)
    print(f"{label:10} {rate:5}/s: {spread(times)}, statuses {statuses}, busy {busy}", flush=True)
    return results, percentile(times, 0.99) if len(times) == len(results) else float("inf")


async def rate_held(servers, options):
    """Raises the rate by a quarter at a time, until the p99 passes 250 ms."""
    client, requests = Client(start(servers, options)), prepared(1, 30_000)
    await client.at_rate(requests, 30, 2)
    rate, held = options.rate, 0
    while (await hints(client, requests, rate, options.seconds, "players"))[1] < P99_MS:
        held, rate = rate, round(rate * 1.25)
    print(f"held at a p99 under {P99_MS} ms: {held} hints a second")


def cpu_ms(service):
    """What the server, and any Redis and worker, have used so far."""
    parts = [service, *(getattr(service, it) for it in ("redis", "worker") if hasattr(service, it))]
    return [sum(sum(each.cpu_times()[:2]) for each in part.family()) * 1000 for part in parts]


async def new_hints(servers, options):
    """Sixteen clients ask for one new hint after another, of each Kibitz in turn."""
    beside = {path: servers.enter_context(Servers(path)) for path in options.beside}
    services = {name: start(it, options) for name, it in ({"this": servers} | beside).items()}
    clients = {name: Client(service) for name, service in services.items()}
    requests, answered, seconds = prepared(4, 2200, daily_share=0), Counter(), Counter()

    async def ask(name, some):
        async def keep_asking():
            return sum([(await clients[name].send(it)).status == 200 for it in some])

        return sum(await asyncio.gather(*(keep_asking() for _ in range(16))))

    warm_up = list(islice(requests, 200))
    for name in services:
        await ask(name, iter(warm_up))
    before = {name: cpu_ms(service) for name, service in services.items()}
    while some := list(islice(requests, 200)):
        for name in services:
            started = time.perf_counter()
            answered[name] += await ask(name, iter(some))
            seconds[name] += time.perf_counter() - started
    for name, service in services.items():
        used = zip(before[name], cpu_ms(service), strict=True)
        each = [round((end - start) / answered[name], 2) for start, end in used]
        queued = service.metric("kibitz_job_verdicts_total") / 2200
        print(
            f"{name}: {answered[name]} hints, {answered[name] / seconds[name]:.0f} a second, "
            f"{sum(each):.2f} ms of CPU each {each}, {queued:.0%} queued"
        )


async def background(servers, options):
    """The same hints, on new servers, without and with a full background queue."""
    p99s = []
    for loaded in (False, True):
        with Servers(options.install) as servers:
            service = start(servers, options)
            client, requests = Client(service), prepared(2, 10_000)
            deals = [request_for(row["game"], time_limit_ms=3000) for row in rows("deals-draw1")]
            for body in deals[:2] if loaded else ():
                long = body | {"time_limit_ms": 600_000}
                assert service.post("/v1/solution", long, prefer="respond-async").status_code == 202
            if loaded:
                batch = {"question": "solution", "requests": deals[2:1002]}
                assert service.post("/v1/batch", batch, prefer="respond-async").status_code == 202
            await client.at_rate(requests, 30, 2)
            label = "loaded" if loaded else "idle"
            p99s.append((await hints(client, requests, options.rate, options.seconds, label))[1])
            assert bool(service.metric("kibitz_queue_depth", queue="background")) == loaded
    print(f"p99 grew {p99s[1] / p99s[0]:.2f} times")


async def overload(servers, options):
    service = start(servers, options)
    client, requests = Client(service), prepared(3, options.rate * options.seconds * 14)
    await hints(client, requests, options.rate, options.seconds, "usual")
    probes = iter(lambda: encode("GET", "/healthz"), None)
    (flood, _), health = await asyncio.gather(
        hints(client, requests, options.rate * 10, options.seconds, "tenfold"),
        Client(service).at_rate(probes, 20, options.seconds),
    )
    shed = [result for result in flood if result.status != 200]
    assert all(result.status == 503 and b"Retry-After" in result.head for result in shed)
    print(f"503 with Retry-After: {spread([result.ms for result in shed] or [0])}")
    print(f"/healthz meanwhile: {spread([result.ms for result in health])}")
    await hints(client, requests, options.rate, options.seconds, "just after")


async def workers(servers, options):
    """A batch of hints. A hint's work is set by a count of nodes, not by the clock."""
    settings = {"solvers": 1, "cache_mb": 0, **options.settings}
    service = servers.stack(**settings)
    requests = [request_for(row["game"], peek="stock") for row in rows("deals-draw3")[:300]]

    def seconds():
        started = time.perf_counter()
        batch = {"question": "hint", "requests": requests}
        job = service.post("/v1/batch", batch, prefer="respond-async").headers["Location"]
        while service.get(job, prefer="wait=30").json()["status"] != "done":
            pass
        return time.perf_counter() - started

    one = min(seconds(), seconds())
    servers.worker(redis_url=service.redis.url, **settings)
    two = min(seconds(), seconds())
    print(f"{len(requests)} hints: one worker {one:.2f} s, two {two:.2f} s, {one / two:.2f} times")


async def memory(servers, options):
    """New verdicts and hints, hits, jobs and refusals, with a cache and jobs that fill up early."""
    options.settings = {"cache_mb": 4, "job_ttl_s": 5, **options.settings}
    service = start(servers, options)
    client, repeated, numbers = Client(service), question(), count()
    games = [row["game"] for row in rows("midgame") if float(row["peer_ms"]) < 0.1]
    groups = {"service": service} | ({} if options.embedded else {"worker": service.worker})

    def request(number):
        new = request_for(games[number % len(games)])
        new["rules"]["redeals_left"] = 1000 + number
        match number % 10:
            case 0:
                return encode("POST", "/v1/verdict", new, "respond-async")
            case 1:
                return encode("POST", "/v1/hint", new | {f"field{number}": 1})
            case 2 | 3 | 4:
                return encode("POST", "/v1/hint", repeated)
            case 5:
                return encode("POST", "/v1/hint", question())
        return encode("POST", "/v1/verdict", new)

    async def keep_asking(until):
        while (number := next(numbers)) < until:
            statuses[(await client.send(request(number))).status] += 1

    statuses = Counter()
    for until in range(20_000, 100_001, 20_000):
        await asyncio.gather(*(keep_asking(until) for _ in range(4)))
        numbers = count(until)
        sizes = {
            name: sum(process.memory_full_info().pss for process in server.family())
            for name, server in groups.items()
        }
        if not options.embedded:
            sizes["Redis"] = service.redis.client.info()["used_memory"]
        mebibytes = {name: round(size / 2**20, 1) for name, size in sizes.items()}
        print(f"{until:6} requests: {json.dumps(mebibytes)} MiB", flush=True)
    print(f"statuses {dict(statuses)}")


RUNS = {
    "players": rate_held,
    "new_hints": new_hints,
    "background": background,
    "overload": overload,
    "workers": workers,
    "memory": memory,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("run", choices=RUNS)
    parser.add_argument("settings", nargs="*", help="such as solvers=3, for KIBITZ_SOLVERS")
    parser.add_argument("--embedded", action="store_true", help="without Redis")
    parser.add_argument("--install", help="the bin folder of another Kibitz to measure")
    parser.add_argument("--beside", action="append", default=[], help="the same, for new_hints")
    parser.add_argument("--rate", type=int, default=100, help="the usual hints a second")
    parser.add_argument("--seconds", type=int, default=15, help="at each rate")
    options = parser.parse_intermixed_args()
    options.settings = dict(setting.split("=", 1) for setting in options.settings)
    with Servers(options.install) as servers:
        asyncio.run(RUNS[options.run](servers, options))


if __name__ == "__main__":
    main()
