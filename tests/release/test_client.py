"""All that the released JavaScript client offered is still there, and calls the same routes."""

from tests.page.project import CLIENT, Project

QUESTION = {"position": "greenfelt:815", "rules": {"draw": 3}}
METHODS = {
    "verdict": ([QUESTION], "POST v1/verdict"),
    "hint": ([QUESTION], "POST v1/hint"),
    "solution": ([QUESTION | {"time_limit_ms": 50}], "POST v1/solution"),
    "analysis": ([QUESTION], "POST v1/analysis"),
    "review": ([QUESTION], "POST v1/review"),
    "batch": ([{"question": "verdict", "requests": [QUESTION]}], "POST v1/batch"),
    "position": ([QUESTION], "POST v1/position"),
    "deal": (["greenfelt", 815], "GET v1/deals/greenfelt/815"),
    "winnableDeal": ([{"draw": 3, "seed": "a"}], "GET v1/deals/winnable?draw=3&seed=a"),
    "job": (["id"], "GET v1/jobs/id"),
    "cancelJob": (["id"], "DELETE v1/jobs/id"),
    "health": ([], "GET healthz"),
    "ready": ([], "GET readyz"),
    "metrics": ([], "GET metrics"),
    "openapi": ([], "GET openapi.yaml"),
}
TYPES = """
    Card Difficulty RulesRequest Question SolutionQuestion Batch WinnableDealRequest Rules Board
    Place Move Reason Situation Judgement Verdict Hint Solution JudgedMove AnalysedMove Analysis
    Review Overview Deal WinnableDeal Answers BatchResults Fault Problem Progress Job Health
    ClientOptions CallOptions QuestionOptions Kibitz KibitzError
"""


def test_each_method_calls_its_route_and_heeds_a_signal(tmp_path, service):
    results = Project(tmp_path, service.url).evaluate(
        """
        const [send, sent, results] = [fetch, [], {}];
        globalThis.fetch = (to, init) => {
          sent.push(`${init.method} ${String(to).slice(url.length + 1)}`);
          return send(to, init);
        };
        for (const [name, [given]] of Object.entries(methods)) {
          sent.length = 0;
          const outcome = await failure(kibitz[name](...given));
          const aborted = await failure(kibitz[name](...given, { signal: AbortSignal.abort() }));
          results[name] = [sent[0], outcome.status ?? outcome, aborted];
        }
        return results;""",
        methods=METHODS,
    )
    assert results == {
        name: [route, 404 if "jobs" in route else "no failure", "AbortError"]
        for name, (_, route) in METHODS.items()
    }


def test_an_error_keeps_its_constructor_and_fields(tmp_path):
    fields = Project(tmp_path, "http://127.0.0.1").evaluate(
        """
        const error = new KibitzError({ code: "c", detail: "d" }, { retryAfterMs: 5, cause: "x" });
        const { name, message, code, detail, status, errors, retryAfterMs, cause } = error;
        return [error instanceof Error, name, message, code, detail, status, errors, retryAfterMs,
                cause];"""
    )
    assert fields == [True, "KibitzError", "d", "c", "d", 0, [], 5, "x"]


def test_every_type_is_still_exported():
    lines = (CLIENT / "kibitz.d.ts").read_text(encoding="utf-8").splitlines()
    exported = {line.split()[2].partition("<")[0] for line in lines if line.startswith("export ")}
    assert set(TYPES.split()) <= exported
