from pathlib import Path

from kibitz.advice.reasons import TEXTS

MANUAL = (Path(__file__).parents[2] / "docs" / "advice.md").read_text(encoding="utf-8")


def test_it_lists_every_reason():
    assert [code for code in TEXTS if f"`{code}`" not in MANUAL] == []


def test_its_examples_run_and_say_what_it_shows(capsys):
    names = {}
    for block in MANUAL.split("```python")[1:]:
        exec(block.split("```")[0], names)
    *texts, line = capsys.readouterr().out.splitlines()
    assert line.count(">F") >= 52
    assert [text for text in texts if f"# {text}" not in MANUAL] == []
    assert names["cause"].text in MANUAL.replace("\n> ", " ")
