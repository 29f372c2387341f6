"""The spec's example questions, and the engine's answers to them.

The answers are kept in a file, so that describing the API does not load the solver.
"""

import json
from pathlib import Path
from typing import Any

import kibitz
from kibitz.advice.question import Kind
from kibitz.advice.request import question_of, rules_of

FILE = Path(__file__).with_name("answers.json")

# An endgame with one legal move at a time, which keeps the examples short.
QUESTION: dict[str, Any] = {
    "position": "KS:QS/-/-/-/-/-/- - - KCKDKHJS",
    "rules": {"draw": 3, "foundation_to_tableau": False},
}
QUESTIONS: dict[Kind, dict[str, Any]] = {
    "verdict": QUESTION,
    "hint": QUESTION,
    "solution": QUESTION,
    "analysis": QUESTION,
    "review": QUESTION | {"history": "QS>F"},
    "report": QUESTION | {"history": "QS>F KS>F"},
    "rating": QUESTION,
}
SEED = "2026-12-25"


def record() -> None:
    """Ask the engine, and rewrite the file."""
    answers: dict[str, object] = {
        kind: kibitz.ask(question_of(kind, fields)).to_dict() for kind, fields in QUESTIONS.items()
    }
    answers["position"] = kibitz.overview(question_of("verdict", QUESTION).game)
    answers["winnable"] = kibitz.winnable_deal(rules_of(QUESTION), seed=SEED).to_dict()
    FILE.write_text(json.dumps(answers, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")
