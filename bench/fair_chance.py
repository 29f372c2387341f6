"""How true `win_chance` is: one table row for each set of rules, from games by fair hints.

    python -m bench.fair_chance --games 2000 draw=3 preset=kpat,draw=3 draw=1,redeals_left=2

A set is the fields of `Rules`, and may add `peek`, `goal`, `time_limit_ms` and `history=false` (a
caller that sends none). Without any, the published table is made. Only estimates are judged: a game
ends when a proof settles it. Where the nets apply, the luck is out of every figure but the Brier
scores and the plain share won: see `training.luck`.
"""

import argparse
import json
import math
import pickle
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from kibitz import Rules
from kibitz.deals.grading import RATING_GAMES, Grader
from training.games import Setup, fresh_deal, has_nets, play
from training.luck import estimates_of

PUBLISHED = (
    *(f"draw={draw}" for draw in range(1, 8)),
    "draw=1,redeals_left=2",
    "draw=3,redeals_left=1",
    "preset=vegas,draw=1,peek=none,goal=most_cards",
    "preset=vegas,draw=3,peek=none,goal=most_cards",
    "preset=pysol,draw=1",
    "preset=pysol,draw=3",
    "preset=kpat,draw=1",
    "preset=kpat,draw=3",
    "draw=3,peek=none",
    "draw=1,peek=none,history=false",
    "draw=3,peek=none,history=false",
    "draw=3,empty_column=any",
    *(f"preset={name}" for name in ("trigon", "thumb_and_pouch", "yukon", "russian")),
    *(f"preset={name}" for name in ("eastcliff", "westcliff", "blind_alleys")),
    *(f"preset={name},peek=none" for name in ("whitehead", "thoughtful", "thirty_six")),
)
COLUMNS = (
    "rules",
    "games",
    "won, %",
    "luck out, %",
    "lead over casual",
    "said at the deal, %",
    "said less won",
    "worst tenth",
    "Brier score",
    "base rate's",
    "cards home, said / got",
)
SAVE_EVERY = 200
OTHER_DEALS = 5  # For each one played, to find what an average deal is worth.
LEAST_GAMES_A_TENTH = 30


def setup_of(text):
    pairs = (pair.split("=") for pair in text.split(","))
    fields = {
        name: json.loads(value) if value.isdigit() or value in ("true", "false") else value
        for name, value in pairs
    }
    remembers = fields.pop("history", True)
    options = {name: fields.pop(name) for name in Setup._fields if name in fields}
    if remembers and options.get("peek") == "none":
        options["peek"] = "first_pass"
    return Setup(Rules(**fields), **options)


def mean_and_margin(values, owners, weights):
    """The positions of one game share its result, so the games are the independent trials."""
    mean = np.average(values, weights=weights)
    by_game = np.bincount(owners, (values - mean) * weights)
    return mean, 1.96 * math.sqrt((by_game**2).sum()) / weights.sum()


def calibration(games):
    """The Brier scores; said less won, overall; and each tenth's said, won and margin."""
    rows = [
        (number, said.weight, said.chance, game.cards_home == 52, said.luck[0])
        for number, game in enumerate(games)
        for said in game.said
        if said.chance
    ]
    owners, weights, chances, won, luck = map(np.array, zip(*rows, strict=True))
    base = np.average(won, weights=weights)
    briers = np.average((chances - won) ** 2, weights=weights), base * (1 - base)
    errors, tenths, bands = chances - won + luck, np.minimum(chances * 10, 9).astype(int), []
    for inside in (tenths == tenth for tenth in range(10)):
        if len(set(owners[inside])) >= LEAST_GAMES_A_TENTH:
            said = np.average(chances[inside], weights=weights[inside])
            error, margin = mean_and_margin(errors[inside], owners[inside], weights[inside])
            bands.append((said, said - error, margin))
    return briers, mean_and_margin(errors, owners, weights), bands


def without_luck(games, setup, seed):
    """The share won and the cards home, less the luck of each card and of the deal; a margin."""
    results = np.array([(game.cards_home == 52, game.cards_home) - game.luck for game in games])
    others = np.zeros((1, 2))
    if has_nets(setup.rules):
        results -= [estimates_of(game.start, setup.peek, setup.goal) for game in games]
        count = OTHER_DEALS * len(games)
        deals = (fresh_deal(f"{seed}/other/{number}", setup.rules) for number in range(count))
        others = np.array([estimates_of(deal, setup.peek, setup.goal) for deal in deals])
    variance = results.var(axis=0) / len(results) + others.var(axis=0) / len(others)
    return results.mean(axis=0) + others.mean(axis=0), 1.96 * np.sqrt(variance)


def lead_over_casual(games):
    """How many more games are won than by the rating's player on the same deals; a margin."""
    grader, leads = Grader(games[0].start.rules), []
    for game in games:
        grader.lay_out(game.start.position)
        leads.append((game.cards_home == 52) - grader.wins() / RATING_GAMES)
    return np.mean(leads), 1.96 * np.std(leads) / math.sqrt(len(leads))


def row_of(name, games, setup, seed):
    (won, cards), (won_margin, cards_margin) = without_luck(games, setup, seed)
    briers, (error, margin), bands = calibration(games)
    said, got, band_margin = max(bands, key=lambda band: abs(band[0] - band[1]), default=[0] * 3)
    firsts = [game.said[0][:2] if game.said else (0, game.cards_home) for game in games]
    first_chance, first_cards = np.mean(firsts, axis=0)
    lead, lead_margin = lead_over_casual(games)
    wants_cards = setup.goal == "most_cards"
    return (
        f"`{name}`",
        f"{len(games):,}",
        f"{100 * np.mean([game.cards_home == 52 for game in games]):.1f}",
        f"{100 * won:.1f} ± {100 * won_margin:.1f}",
        f"{100 * lead:.1f} ± {100 * lead_margin:.1f}",
        f"{100 * first_chance:.1f}" if has_nets(setup.rules) else "",
        f"{100 * error:+.1f} ± {100 * margin:.1f}",
        f"{100 * (said - got):+.1f} ± {100 * band_margin:.1f}" if bands else "",
        *(f"{brier:.3f}" for brier in briers),
        f"{first_cards:.1f} / {cards:.1f} ± {cards_margin:.1f}" if wants_cards else "",
    )


def plot(curves, path):
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(figsize=(5.5, 5), layout="constrained")
    axes.fill_between([0, 100], [-6, 94], [6, 106], color="0.92", label="within 6 points")
    axes.plot([0, 100], [0, 100], color="0.6", linewidth=0.8)
    for name, bands in curves.items():
        said, share, margin = 100 * np.array(bands).T
        axes.errorbar(said, share, margin, fmt="o", markersize=4, capsize=2, label=name)
    axes.set(xlim=(0, 100), ylim=(0, 100), xlabel="win_chance, %", ylabel="games then won, %")
    axes.legend(loc="upper left", fontsize="small")
    figure.savefig(path, metadata={"Date": None})


def play_each(seed, names):
    """Rules that are alike meet the same views, so one process plays them all and remembers."""
    return {name: play(seed, setup_of(name)) for name in names}


def games_by_name(options):
    def file_of(name):
        return options.save and options.save / f"{name} {options.seed}.pickle"

    games = {name: [] for name in options.rules}
    for name in games:
        if options.save and file_of(name).exists():
            games[name] = pickle.loads(file_of(name).read_bytes())
    numbers = range(min(map(len, games.values())), options.games)
    seeds = [f"{options.seed}/{number}" for number in numbers]
    missing = [[name for name in games if len(games[name]) <= number] for number in numbers]
    with ProcessPoolExecutor(options.jobs) as pool:
        for number, played in zip(numbers, pool.map(play_each, seeds, missing), strict=True):
            for name, game in played.items():
                games[name].append(game)
                if options.save and ((number + 1) % SAVE_EVERY == 0 or number == numbers[-1]):
                    file_of(name).write_bytes(pickle.dumps(games[name]))
    return {name: played[: options.games] for name, played in games.items()}


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rules", nargs="*", default=PUBLISHED)
    parser.add_argument("--games", type=int, default=2000, help="for each set of rules")
    parser.add_argument("--seed", default="chance-check", help="tune on any other")
    parser.add_argument("--jobs", type=int, default=1, help="processes")
    parser.add_argument("--save", type=Path, help="a folder for the games, to add more later")
    parser.add_argument("--plot", type=Path, help="a picture of each tenth")
    options = parser.parse_args()
    print(f"| {' | '.join(COLUMNS)} |\n{'|---' * len(COLUMNS)}|")
    curves = {}
    for name, games in games_by_name(options).items():
        print(f"| {' | '.join(row_of(name, games, setup_of(name), options.seed))} |", flush=True)
        curves[name] = calibration(games)[2]
    if options.plot:
        plot(curves, options.plot)


if __name__ == "__main__":
    main()
