"""Hints, solutions, large batches, cancels and kills on a Redis of 8 MB, all checked.

python -m bench.soak [--minutes 20] [--seed 1]
"""

import argparse

from tests.servers import Servers
from tests.soak import FAULTS, Soak


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--minutes", type=float, default=20)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    with Servers() as servers:
        soak = Soak(servers, options.seed, job_ttl_s=60, batch_items=1000)
        try:
            sizes = soak.run(options.minutes * 60, FAULTS, fault_every_s=30)
        finally:
            for what, count in sorted(soak.seen.items()):
                print(f"{count:8} {what}")
    print("No wrong answer, no lost job and no open job. Redis in MiB:")
    print(", ".join(f"{name} {size / 2**20:.2f}" for name, size in sizes.items()))


if __name__ == "__main__":
    main()
