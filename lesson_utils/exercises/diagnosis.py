"""Says what is wrong with an answer: where, which slip, and data that shows it."""

from collections.abc import Sequence
from contextlib import suppress

from sympy import Basic, Pow, S, Symbol, Tuple

from lesson_utils.algebra.comparison import Statement, as_statement, equality_test, has_proof
from lesson_utils.algebra.counterexamples import Counterexample, outcome
from lesson_utils.algebra.derivations import Setting
from lesson_utils.algebra.evaluator import UnsupportedError
from lesson_utils.algebra.means import to_means
from lesson_utils.algebra.trees import free_names
from lesson_utils.errors import InputError
from lesson_utils.exercises.feedback import Feedback, Spoiler
from lesson_utils.exercises.forms import value_of
from lesson_utils.exercises.locating import SUMMARIES, Fault, Locator
from lesson_utils.exercises.slips import FOLDED, IN_EXPANDING, IN_ONE_TERM, Slip, recognised
from lesson_utils.exercises.text import Text, say, typed

_BEYOND_THE_ALGEBRA = (UnsupportedError, InputError, ZeroDivisionError)


def diagnose(
    yours: Statement,
    sources: Sequence[Statement],
    setting: Setting,
    others: Sequence[Statement] = (),
) -> Feedback:
    """Feedback on a wrong formula or equation.

    A slip is sought only in the right lines that the learner worked from, the ``sources``. The last
    of them says what ``yours`` should have. ``others`` are more right lines to match terms with.
    """
    slip = fault = None
    lines = _with_means(yours, sources, setting)
    # What is given can make a right line 0, and then every piece of it would match every other.
    for given in [None, setting.given] if setting.given else [None]:
        with suppress(*_BEYOND_THE_ALGEBRA):
            locator = Locator(given, setting.notation)
            if isinstance(yours, Tuple):
                slip, fault = _in_equations(yours, lines, sources[-1], locator, setting)
            else:
                slip, fault = _in_formula(yours, lines, [*others, *sources], locator)
        # What is given may stand for the very letter that seems to be missing.
        if fault and fault.kind == "missing-letter" and given != (setting.given or None):
            fault = None
        if slip or fault:
            break
    if slip in IN_ONE_TERM and fault and len(fault.blamed) > 1:
        slip = None  # It gives the same total, but it is not what happened to those terms.
    if fault and fault.kind == "missing-term" and slip not in IN_EXPANDING:
        slip = None  # Any other slip changes a term, and only by chance makes it 0.
    slip = slip or (fault.slip if fault else None)
    if slip and slip.name == "top-negated" and not any(p.exp.is_negative for p in yours.atoms(Pow)):
        slip = None
    if slip and slip.name in ("fraction-brackets", "bracket-added"):
        fault = None  # One sign or bracket is wrong, and not the terms that it happens to reach.
    kind = fault.kind if fault else ""
    return Feedback(
        "wrong",
        mistake=slip.name if slip else kind,
        summary=slip.summary if slip else SUMMARIES.get(kind, ""),
        blamed=fault.blamed if fault else (),
    ).then(fault.message if fault else "", slip.message if slip else "")


def _with_means(
    yours: Statement, sources: Sequence[Statement], setting: Setting
) -> list[Statement]:
    """The sources, and the last of them with its sums split, where a slip may have been made."""
    with suppress(*_BEYOND_THE_ALGEBRA):
        if free_names(yours).isdisjoint(FOLDED):
            return [*sources, as_statement(to_means(sources[-1], notation=setting.notation))]
    return list(sources)


def _in_formula(
    yours: Statement, lines: Sequence[Statement], right: Sequence[Statement], locator: Locator
) -> tuple[Slip | None, Fault | None]:
    is_yours = equality_test(yours, locator.given, notation=locator.notation)
    # Many slips can make a formula 0, so that value points to none of them.
    slip = None if is_yours(S.Zero) else next(recognised(lines, is_yours, locator.notation), None)
    return slip, locator.fault(yours, [line for line in right if not isinstance(line, Tuple)])


def _in_equations(
    yours: Statement,
    lines: Sequence[Statement],
    right: Statement,
    locator: Locator,
    setting: Setting,
) -> tuple[Slip | None, Fault | None]:
    premises = Tuple(*right, *setting.using)
    wrong = [e for e in yours if not has_proof(premises, Tuple(e), setting.given, setting.notation)]
    if not wrong:
        lost = "What you have is true, but it says less than is needed."
        return None, Fault(
            "missing-equation", say(lost + " An equation is missing." * (len(right) > 1))
        )
    equations = [each for line in lines if isinstance(line, Tuple) for each in line]
    slip = next(recognised(equations, locator.is_rescaled(wrong[0]), setting.notation), None)
    return slip, _fault_in_system(yours, wrong, right, locator)


def _fault_in_system(
    yours: Statement, wrong: Sequence[Basic], right: Statement, locator: Locator
) -> Fault | None:
    unmet = [e for e in right if not any(map(locator.is_rescaled(e), yours))] or list(right)
    faults = [fault for e in unmet if (fault := _fault_in_equation(wrong[0], e, locator))]
    fault = faults[0] if len({each.blamed for each in faults}) == 1 else None
    if len(yours) == 1:
        return fault
    good = "One equation is right. " if len(wrong) == len(yours) - 1 == 1 else ""
    opening = say(good + "Look at <>.", wrong[0], notation=locator.notation)
    return fault.after(opening) if fault else Fault("equation", opening, (wrong[0],))


def _fault_in_equation(yours: Basic, right: Basic, locator: Locator) -> Fault | None:
    if isinstance(right.lhs, Symbol) and (value := value_of(right.lhs.name, yours)) is not None:
        return locator.fault(value, [right.rhs])
    return locator.in_equation(yours, right)


def try_it(example: Counterexample | None, yours: str, right: str) -> Text | None:
    """The counterexample as something to try. The two sides are called ``yours`` and ``right``."""
    if not example or not example.setting:
        return None
    outcomes = f"{yours} {outcome(example.left)}, but {right} {outcome(example.right)}."
    text = say("Try <>. There, <>", typed(example.setting), outcomes)
    return Spoiler(text.markdown, text.plain)
