"""A light HTTP client, and the requests that players make, for the service's benchmarks."""

import asyncio
import json
import random
import time
from typing import NamedTuple

from tests.labelled import rows


class Result(NamedTuple):
    status: int
    head: bytes
    body: bytes
    ms: float


def encode(method, path, body=None, prefer=None):
    data = b"" if body is None else json.dumps(body).encode()
    head = f"{method} {path} HTTP/1.1\r\nHost: bench\r\nContent-Length: {len(data)}\r\n"
    return (head + (f"Prefer: {prefer}\r\n" if prefer else "") + "\r\n").encode() + data


def request_for(game, **fields):
    return {"position": str(game.position), "rules": game.rules.to_dict(), **fields}


class Client:
    """Keeps its connections open, and opens another whenever all are busy."""

    def __init__(self, service):
        self._port = service.port
        self._idle = []

    async def send(self, request, due=None):
        """Time runs from `due`, so a client that falls behind hides no delay."""
        due = due or time.perf_counter()
        if not self._idle:
            self._idle.append(await asyncio.open_connection("127.0.0.1", self._port))
        reader, writer = connection = self._idle.pop()
        writer.write(request)
        head = await reader.readuntil(b"\r\n\r\n")
        body = await reader.readexactly(int(head.split(b"Content-Length: ")[1].split()[0]))
        if b"Connection: close" in head:
            writer.close()
        else:
            self._idle.append(connection)
        return Result(int(head[9:12]), head, body, (time.perf_counter() - due) * 1000)

    async def at_rate(self, requests, rate, seconds):
        """Poisson arrivals that wait for no answer, as from many players."""
        chance, start, tasks = random.Random(rate), time.perf_counter(), []
        due = start
        while (due := due + chance.expovariate(rate)) < start + seconds:
            await asyncio.sleep(max(0, due - time.perf_counter()))
            tasks.append(asyncio.create_task(self.send(next(requests), due)))
        return await asyncio.gather(*tasks)


def players(seed, daily_share=0.2):
    """Hint requests without end.

    One in five is for today's deal, which everybody plays, so it is soon cached. The others are
    new: a labelled mid-game position, won or lost, up to five random moves on. Of those, one in
    eight asks for a hint that does not peek.
    """
    chance, seen = random.Random(seed), set()
    games = [row["game"] for row in rows("midgame")]
    daily = [wander(rows("deals-draw3")[0]["game"], moves, random.Random(0)) for moves in range(30)]
    while True:
        if chance.random() < daily_share:
            yield encode("POST", "/v1/hint", request_for(chance.choice(daily)))
            continue
        while (game := wander(chance.choice(games), chance.randint(0, 5), chance)) in seen:
            pass
        seen.add(game)
        peek = "stock" if chance.random() < 1 / 8 else "all"
        yield encode("POST", "/v1/hint", request_for(game, peek=peek))


def wander(game, moves, chance):
    for _ in range(moves):
        if legal := game.legal_moves():
            game = game.play(chance.choice(legal))
    return game


def percentile(values, share):
    ordered = sorted(values)
    return ordered[min(len(ordered) - 1, int(share * len(ordered)))]


def spread(times_ms):
    return f"median {percentile(times_ms, 0.5):.1f} ms, p99 {percentile(times_ms, 0.99):.1f} ms"
