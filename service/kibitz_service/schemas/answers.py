"""What callers get. The engine writes the bodies, and tests hold them to these."""

from collections.abc import Iterable
from typing import Any, get_args

from marshmallow import EXCLUDE, Schema, fields, validate

from kibitz.advice.answers import Outcome, Phase, UnknownBecause, Verdict
from kibitz.advice.report_answers import Grade
from kibitz.cards import SUITS
from kibitz.deals import DIFFICULTIES
from kibitz.game import PileName
from kibitz.moves import MoveType
from kibitz.rules import RULE_FIELDS, RuleField
from kibitz_worker.jobs import Status


def _about(text: str, *, required: bool = True, **options: Any) -> dict[str, Any]:
    return {"required": required, "metadata": {"description": text}, **options}


def _word(choices: Iterable[str], text: str, **options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(list(choices)), **_about(text, **options))


def _number(low: int, high: int, text: str, **options: Any) -> fields.Float:
    return fields.Float(validate=validate.Range(low, high), **_about(text, **options))


def _cards(text: str) -> fields.List[str]:
    card = fields.String(validate=validate.Regexp("^([A2-9TJQK][CDHS]|XX)$"))
    return fields.List(card, **_about(text))


def _many(schema: type[Schema], text: str) -> fields.List[Any]:
    return fields.List(fields.Nested(schema), **_about(text))


def _refs(*names: str) -> list[dict[str, str]]:
    return [{"$ref": f"#/components/schemas/{name}"} for name in names]


def _or_null(name: str, text: str) -> fields.Raw:
    """A nullable Nested would be described as any object at all."""
    null = {"type": "object", "nullable": True, "enum": [None]}
    shape = {"description": text, "anyOf": [*_refs(name), null]}
    return fields.Raw(required=True, allow_none=True, metadata=shape)


class _Open(Schema):
    """Later releases may add fields, so generated clients must not refuse them."""

    class Meta:
        unknown = EXCLUDE


def _rule(field: RuleField) -> fields.Field[Any]:
    text = field.help + " `null` if unlimited." * (field.default is None)
    text += " Left out at its default." * field.is_house_rule
    options = {"required": not field.is_house_rule, "allow_none": field.default is None}
    if isinstance(field.values, range):
        return fields.Integer(**_about(text, **options))
    if True in field.values:
        return fields.Boolean(**_about(text, **options))
    return _word(map(str, field.values), text, **options)


RulesSchema = _Open.from_dict({it.name: _rule(it) for it in RULE_FIELDS}, name="RulesSchema")


class ColumnSchema(_Open):
    down = _cards("The face-down cards, bottom to top.")
    up = _cards("The face-up cards, bottom to top.")


class BoardSchema(_Open):
    tableau = _many(ColumnSchema, "The seven columns.")
    stock = _cards("The last card is drawn next.")
    waste = _cards("The last card is playable.")
    foundations = _cards("The top card of each started pile, in the order C, D, H, S.")


class PlaceSchema(_Open):
    pile = _word(get_args(PileName), "The kind of pile.")
    index = fields.Integer(**_about("For the tableau: the column, from 0.", required=False))
    suit = _word(SUITS, "For a foundation: its suit. The client picks the slot.", required=False)


class MoveSchema(_Open):
    notation = fields.String(**_about("`D`, `R`, `7S>3` (to column 3) or `7S>F` (home)."))
    type = _word(get_args(MoveType), "All three types have every field.")
    cards = _cards("What moves, bottom to top as it lands.")
    flips = fields.Boolean(**_about("Does it uncover a face-down card?"))
    source = fields.Nested(PlaceSchema, required=True, data_key="from")
    to = fields.Nested(PlaceSchema, required=True)
    text = fields.String(**_about("The move in words."))
    position_after = fields.String(
        **_about("`null` if the move shows a card that the answer may not know.", allow_none=True)
    )
    then = fields.List(
        fields.Nested(lambda: MoveSchema()),
        **_about(
            "The moves that the game then makes by itself, up to the first that shows a hidden "
            "card. `position_after` is the position after them.",
            required=False,
        ),
    )


class ReasonSchema(_Open):
    code = fields.String(**_about("Stable, for translating. New codes may appear."))
    params = fields.Dict(**_about("The cards and columns that the text names."))
    text = fields.String(**_about("The same in words, in the request's `language`."))


class PurposeSchema(ReasonSchema):
    line = fields.String(**_about("The moves that get there, the hinted one first."))


class PassedOverSchema(ReasonSchema):
    notation = fields.String(**_about("The tempting move."))


class CauseSchema(ReasonSchema):
    never_turned = _cards("Face-down cards that no line can turn. There may be more of them.")
    blockers = _cards("The cards that lie on them.")


class _GameSchema(_Open):
    position = fields.String(**_about("After `history`, in the canonical one-line form."))
    rules = fields.Nested(RulesSchema, required=True)
    position_hash = fields.String(**_about("Of `position` and `rules`."))
    phase = _word(
        get_args(Phase),
        "`finishing`: the rest can go up by itself. `stuck`: no series of moves makes progress.",
    )


class _Judged(_Open):
    verdict = _word(get_args(Verdict), "`winnable` and `unwinnable` are proofs about all 52 cards.")


class _AnswerSchema(_Judged, _GameSchema):
    unknown_because = _word(get_args(UnknownBecause), "With `unknown`.", required=False)
    cause = fields.Nested(
        CauseSchema, **_about("With `explain` and `unwinnable`: why.", required=False)
    )


class _Chanced(_Open):
    win_chance = _number(
        0, 1, "With hidden cards: the chance of winning by these hints.", required=False
    )


class VerdictSchema(_Chanced, _AnswerSchema):
    pass


class HintSchema(VerdictSchema):
    move = _or_null("Move", "`null` if no move helps, or if `reason.code` is `busy`.")
    reason = fields.Nested(ReasonSchema, required=True)
    plan = _many(MoveSchema, "The moves up to the next progress, `move` first.")
    cut_short = fields.Boolean(**_about("Did the clock end the search? Then it is not cached."))
    purpose = _or_null("Purpose", "What the move is for, or `null`.")
    passed_over = _many(PassedOverSchema, "Tempting moves that the hint declines, and why.")


class SolutionSchema(_AnswerSchema):
    moves = _many(MoveSchema, "A winning line or, if none was found, the best line so far.")
    line = fields.String(**_about("The moves' notations, parted by spaces."))
    move_count = fields.Integer(**_about("Card moves and draws, not redeals."))
    cards_home = fields.Integer(**_about("Cards on the foundations at the end of the line."))
    shortest = fields.Boolean(**_about("Is it proved that no win is shorter?", required=False))
    optimal = fields.Boolean(
        **_about("With `most_cards`: is it proved that no line gets more home?", required=False)
    )
    score = fields.Integer(**_about("With `scoring`: the points it gains.", required=False))


class JudgedMoveSchema(_Judged, MoveSchema):
    pass


class AnalysedMoveSchema(_Chanced, JudgedMoveSchema):
    reason = fields.Nested(ReasonSchema, required=True)
    cards_home = fields.Integer(
        **_about("With `most_cards`: the most found to get home after it.", required=False)
    )
    optimal = fields.Boolean(**_about("With `most_cards`: is that proved?", required=False))


class AnalysisSchema(VerdictSchema):
    moves = _many(AnalysedMoveSchema, "Every legal move, best first.")


class ReviewSchema(_AnswerSchema):
    history = _many(JudgedMoveSchema, "Each move played, with the verdict after it.")
    outcome = _word(
        get_args(Outcome),
        "The next four fields are `null` unless this is `lost_by_move`.",
    )
    lost_at = fields.Integer(**_about("The losing move's index, from 0.", allow_none=True))
    undo = fields.Integer(**_about("Entries to take back, `R` included.", allow_none=True))
    instead = _or_null("Move", "A move that wins there.")
    could_have_known = fields.Boolean(
        **_about("Was it a mistake even without seeing the face-down cards?", allow_none=True)
    )


class GradedMoveSchema(MoveSchema):
    grade = _word(
        get_args(Grade),
        "`null`, like the next four fields, if the time limit left the move unjudged.",
        allow_none=True,
    )
    win_chance = _number(0, 1, "Once it was chosen, before any card it shows.", allow_none=True)
    loss = _number(0, 1, "The chance that it gave up against the best move.", allow_none=True)
    luck = _number(-1, 1, "What the cards then shown did to the chance.", allow_none=True)
    best = _or_null("Move", "The best move, as the player saw it. `null` if none was better.")


class ReportSchema(_AnswerSchema):
    history = _many(GradedMoveSchema, "Each move played, judged by what the player could see.")
    start_chance = _number(0, 1, "The chance of winning before the first move.")
    end_chance = _number(0, 1, "`start_chance`, less all `loss`, plus all `luck`.")
    accuracy = _number(0, 100, "How near the player's choices came to the best.")
    turning_points = fields.List(
        fields.Integer(), **_about("The indexes of up to three moves that mattered most, from 0.")
    )
    summary = fields.Nested(ReasonSchema, required=True)
    unjudged = fields.Integer(**_about("How many of the last moves the time limit left unjudged."))
    score = fields.Integer(**_about("With `scoring`: the points gained.", required=False))


class RatingSchema(_AnswerSchema):
    difficulty = _word(DIFFICULTIES, "`null` unless it is proved winnable.", allow_none=True)
    casual_win_rate = _number(0, 1, "The share of its games that a simple player wins.")
    win_chance = _number(0, 1, "The chance of a good player who cannot see the face-down cards.")
    par = fields.Integer(**_about("Moves in a short win, or `null` with none.", allow_none=True))


class OverviewSchema(_GameSchema):
    board = fields.Nested(BoardSchema, required=True)
    legal_moves = _many(MoveSchema, "Every move that the rules allow.")


class DealSchema(_Open):
    id = fields.String(**_about("`source:number`, which any route takes as `position`."))
    position = fields.String(**_about("The one-line form."))
    board = fields.Nested(BoardSchema, required=True)


class WinnableDealSchema(DealSchema):
    rules = fields.Nested(RulesSchema, required=True)
    difficulty = _word(DIFFICULTIES, "How hard a person will find it.")


class FaultSchema(_Open):
    pointer = fields.String(**_about("The field, as a JSON pointer into the request."))
    detail = fields.String(**_about("What is wrong with it."))


class ProblemSchema(_Open):
    type = fields.String(**_about("Always `about:blank`: tell problems apart by `code`."))
    title = fields.String(**_about("The name of the HTTP status."))
    status = fields.Integer(**_about("The HTTP status."))
    code = fields.String(**_about("Stable. New codes may appear."))
    detail = fields.String(**_about("The cause, in English."))
    errors = _many(FaultSchema, "The fields at fault, if any.")


_ANSWERS = ("Hint", "Solution", "Analysis", "Review", "Verdict", "Report", "Rating")


class BatchResultsSchema(_Open):
    results = fields.List(
        fields.Raw(metadata={"anyOf": _refs(*_ANSWERS, "Problem")}),
        **_about("In the order of `requests`. An item that failed has its problem in its place."),
    )


class ProgressSchema(_Open):
    elapsed_ms = fields.Integer(**_about("Search time so far.", required=False))
    nodes = fields.Integer(**_about("Positions searched so far.", required=False))
    move_count = fields.Integer(
        **_about("For a solution: its best line's length. For a report: all moves.", required=False)
    )
    moves_judged = fields.Integer(**_about("For a report: moves graded so far.", required=False))
    cards_home = fields.Integer(**_about("For a solution: the cards it gets home.", required=False))
    done = fields.Integer(**_about("For a batch: items answered.", required=False))
    total = fields.Integer(**_about("For a batch: all its items.", required=False))


class JobSchema(_Open):
    id = fields.String(**_about("Whoever knows it can read and cancel the job."))
    status = _word(get_args(Status), "`queued` and `running` are the only ones that change.")
    progress = fields.Nested(ProgressSchema, required=True)
    result = fields.Raw(metadata={"anyOf": _refs(*_ANSWERS, "BatchResults")})
    error = fields.Nested(ProblemSchema)


class HealthSchema(_Open):
    status = _word(("ok",), "Anything else is answered with a problem.")
