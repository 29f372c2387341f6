"""Do easy, medium and hard come apart for players other than the one that rates them?

Both players here run on the referee, see only what a person sees, and play each deal once.
"""

import argparse
import math
from collections import Counter

from kibitz import Rules
from kibitz.deals import DIFFICULTIES, winnable_deal
from tests.deals.players import aimless, games_won, hasty


def share(count, total):
    """With its 95% Wilson interval."""
    middle = (count + 1.92) / (total + 3.84)
    spread = 1.96 * math.sqrt(count * (total - count) / total + 0.96) / (total + 3.84)
    return f"{count / total:.0%} ({100 * (middle - spread):.0f}–{100 * (middle + spread):.0f})"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=300, help="for each cell")
    count = parser.parse_args().deals
    print(f"| draw | | {' | '.join(DIFFICULTIES)} |\n|---|---|---|---|---|")
    for rules in (Rules(1), Rules(3)):
        for player in (hasty, aimless):
            cells = (share(games_won(player, rules, each, count), count) for each in DIFFICULTIES)
            print(f"| {rules.draw} | {player.__name__} player wins | {' | '.join(cells)} |")
        usual = Counter(winnable_deal(rules, seed=str(seed)).difficulty for seed in range(count))
        cells = (share(usual[each], count) for each in DIFFICULTIES)
        print(f"| {rules.draw} | share of winnable deals | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
