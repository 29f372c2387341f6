"""One Control may serve question after question."""

import kibitz
from kibitz import Control, Rules
from tests.labelled import rows


def needs_several_slices():
    """A deal whose search looks at the clock before it ends."""
    for row in rows("deals-draw3"):
        control = Control()
        kibitz.verdict(*row["game"], time_limit_ms=600_000, control=control)
        if 20_000 < control.nodes < 200_000:
            return row["game"], row["verdict"]
    raise AssertionError("no such deal")


def test_a_control_that_ran_out_of_time_serves_the_next_question_in_full():
    game, verdict = needs_several_slices()
    control = Control()
    assert kibitz.verdict(*game, time_limit_ms=1, control=control).verdict == "unknown"
    assert control.out_of_time
    assert kibitz.verdict(*game, time_limit_ms=600_000, control=control).verdict == verdict
    assert not control.stopped


def test_an_early_stop_belongs_to_one_question():
    game, _ = needs_several_slices()
    control = Control(stop_after_ms=1)
    assert kibitz.verdict(*game, control=control).reuse == "never"
    assert kibitz.verdict("kpat:1", Rules(1), control=control).reuse == "any_limit"
    kibitz.verdict(*game, time_limit_ms=1, control=control)
    assert (control.out_of_time, control.interrupted) == (True, False)


def test_a_full_table_is_not_blamed_for_a_later_question():
    game, _ = needs_several_slices()
    control = Control()
    control.out_of_memory = True
    assert kibitz.verdict(*game, time_limit_ms=1, control=control).unknown_because == "time_limit"


def test_a_cancel_that_comes_before_the_question_stops_it():
    game, _ = needs_several_slices()
    control = Control()
    control.cancel()
    assert kibitz.verdict(*game, control=control).verdict == "unknown"
