"""A game's report, with a chart of its chances, and a deal's rating."""

import math
from collections.abc import Iterator

from rich.text import Text

from kibitz.cli.render.phrases import NOTATION_WIDTH, Body, counted, in_words, percent

_CHART_WIDTH, _CHART_HEIGHT = 64, 5
_BARS = " ▁▂▃▄▅▆▇█"
# From mild to grave: the sign under the chart, and the colour.
_FAULTS = {"inaccuracy": ("i", "yellow"), "mistake": ("m", "red"), "blunder": ("B", "bold red")}


def report_lines(body: Body) -> Iterator[Text]:
    """The summary, the chart, and the moves worth a second look."""
    judged = [move for move in body["history"] if move["grade"]]
    yield Text(body["summary"]["text"], "bold")
    if judged:
        yield from (Text(), *_chart(body["start_chance"], judged), Text())
    is_over = body["phase"] != "playing" and not body["unjudged"]
    start, end = percent(body["start_chance"]), percent(body["end_chance"], is_over)
    lost, luck = (sum(move[name] for move in judged) for name in ("loss", "luck"))
    yield Text(f"Chance: {start} at the start, {end} at the end")
    yield Text(f"Points of chance: {_points(-lost)} by your choices, {_points(luck)} by luck")
    yield Text(f"Accuracy: {body['accuracy']:.0f} of 100")
    if "score" in body:
        yield Text(f"Score: {body['score']:+}")
    if body["unjudged"]:
        left = counted(body["unjudged"], "move")
        yield Text(f"The time ran out with {left} unjudged: try a larger --time-limit-ms.")
    notable = [
        (index, move)
        for index, move in enumerate(judged)
        if move["grade"] in _FAULTS or index in body["turning_points"]
    ]
    if notable:
        yield Text()
    for index, move in notable:
        yield from _graded(index, move, index in body["turning_points"])


def rating_lines(body: Body) -> Iterator[Text]:
    """The difficulty, the two players' chances and the par."""
    if body["difficulty"]:
        yield Text.assemble("Difficulty: ", (body["difficulty"], "bold"))
    yield Text(f"A simulated casual player wins {body['casual_win_rate']:.0%} of its tries.")
    if body["verdict"] == "unwinnable":
        return  # a chance that ignores the face-down cards would mislead here
    chance = percent(body["win_chance"], body["phase"] != "playing")
    yield Text(f"A good player who cannot see the face-down cards has a chance of {chance}.")
    if body["par"] is not None:
        yield Text(f"Par: {counted(body['par'], 'move')}")


def _graded(index: int, move: Body, is_turning_point: bool) -> Iterator[Text]:
    colour = _FAULTS.get(move["grade"], ("", ""))[1]
    effects = [f"choice {_points(-move['loss'])}"] * (move["loss"] >= 0.005)
    effects += [f"luck {_points(move['luck'])}"] * (abs(move["luck"]) >= 0.005)
    effects += ["turning point"] * is_turning_point
    start = f"{index + 1:>4}  {move['notation']:<{NOTATION_WIDTH}}"
    yield Text.assemble(start, (f"{move['grade']:<12}", colour), ", ".join(effects))
    yield Text(" " * len(start) + move["text"], "dim")
    if move["best"] and move["grade"] in _FAULTS:
        yield Text(f"{' ' * len(start)}Better: {in_words(move['best'])}")


def _chart(start_chance: float, moves: list[Body]) -> Iterator[Text]:
    """A bar for the start, then one for each move or, in a long game, for each few moves."""
    size = math.ceil(len(moves) / _CHART_WIDTH)
    groups = [moves[at : at + size] for at in range(0, len(moves), size)]
    chances = [start_chance, *(group[-1]["win_chance"] + group[-1]["luck"] for group in groups)]
    steps = len(_BARS) - 1
    heights = [round(chance * _CHART_HEIGHT * steps) for chance in chances]
    for row in reversed(range(_CHART_HEIGHT)):
        label = {_CHART_HEIGHT - 1: "100%", 0: "0%"}.get(row, "")
        bars = "".join(_BARS[min(max(height - row * steps, 0), steps)] for height in heights)
        yield Text.assemble(f"{label:>4} |", (bars.rstrip(), "cyan"))
    grades = [{move["grade"] for move in group} for group in groups]
    worst = [next((it for it in reversed(_FAULTS) if it in found), None) for found in grades]
    if any(worst):
        yield Text.assemble(" " * 7, *(_FAULTS[grade] if grade else " " for grade in worst))
    key = "".join(f"; {sign} {grade}" for grade, (sign, _) in _FAULTS.items() if grade in worst)
    yield Text(f"      The chance of winning over {counted(len(moves), 'move')}{key}", "dim")


def _points(change: float) -> str:
    return f"{round(100 * change):+}".replace("+0", "0")
