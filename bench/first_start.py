"""How long is the wait for a first answer, with nothing compiled and afterwards?

    python -m bench.first_start                       this install
    python -m bench.first_start --beside OTHER/bin    and another's, in the same run

Times are by the wall clock, from starting the command to having its answer.
"""

import argparse
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.servers import BIN, Servers, environment, wait_until

HINT = {"position": "greenfelt:815", "rules": {"draw": 3}}
VERDICT = "import kibitz; print(kibitz.verdict('greenfelt:815', kibitz.Rules(3)).verdict)"


def seconds_for(command, cache):
    began = time.monotonic()
    env = environment(core_cache=cache)
    subprocess.run(command, env=env, cwd=cache, check=True, capture_output=True)
    return time.monotonic() - began


def first_hint_over_http(commands, cache):
    with Servers() as servers:
        servers.service_command = [commands / "kibitz-service"]
        began = time.monotonic()
        service = servers.service(core_cache=cache)
        wait_until(lambda: service.post("/v1/hint", HINT).json().get("move"))
        return time.monotonic() - began


def measure(commands):
    with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as other:
        hint = [commands / "kibitz", "hint", "greenfelt:815", "--draw", "3"]
        return {
            "first library verdict": seconds_for([commands / "python", "-c", VERDICT], other),
            "first hint over HTTP": first_hint_over_http(commands, cache),
            "kibitz hint, compiled": statistics.median(seconds_for(hint, cache) for _ in range(7)),
        }


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--beside", type=Path, help="the bin folder of another install")
    beside = parser.parse_args().beside
    ours, theirs = measure(BIN), measure(beside.absolute()) if beside else {}
    for what, seconds in ours.items():
        other = f", beside {theirs[what]:.2f} s: {seconds / theirs[what]:.2f}" if theirs else ""
        print(f"{what}: {seconds:.2f} s{other}")


if __name__ == "__main__":
    main()
