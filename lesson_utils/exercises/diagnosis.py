"""Says what is wrong with an answer: where, which slip, and data that shows it."""

from collections.abc import Sequence
from contextlib import suppress

from sympy import Eq, Float, Indexed, Pow, Symbol, Tuple

from lesson_utils.algebra.comparison import Statement, equality_test, follows
from lesson_utils.algebra.counterexamples import Counterexample, outcome
from lesson_utils.algebra.evaluator import Given, UnsupportedError
from lesson_utils.algebra.limits import TooLargeError
from lesson_utils.algebra.means import to_means
from lesson_utils.algebra.trees import exact, free_names, in_course_symbols
from lesson_utils.errors import InputError
from lesson_utils.exercises.feedback import Feedback, Spoiler
from lesson_utils.exercises.forms import value_of
from lesson_utils.exercises.locating import Fault, locate, locate_in_equation
from lesson_utils.exercises.slips import FOLDED, recognise
from lesson_utils.exercises.text import Text, say, typed


def diagnose(yours: Statement, working: Sequence[Statement], given: Given | None) -> Feedback:
    """Feedback on a wrong answer. Each line of ``working`` is right, and the last is the answer."""
    lines = list(working)
    if free_names(yours).isdisjoint(FOLDED):
        with suppress(InputError):
            lines.append(to_means(working[-1]))
    slip = recognise(lines, equality_test(yours, given))
    fault = None
    with suppress(UnsupportedError, TooLargeError, ZeroDivisionError):
        fault = _fault(evaluated(yours), evaluated(working[-1]), given)
    slip = slip or (fault.slip if fault else None)
    if slip and slip.name == "top-negated" and not any(p.exp.is_negative for p in yours.atoms(Pow)):
        slip = None
    if slip and slip.name == "fraction-brackets":
        fault = None  # The terms that Python made are not ones that the learner meant.
    name = slip.name if slip else fault.kind if fault else ""
    return Feedback("wrong", mistake=name).then(
        fault.text if fault else "", slip.message if slip else ""
    )


def evaluated(statement: Statement) -> Statement:
    """The statement as sympy would hold it, so that like terms look alike."""
    if isinstance(statement, Eq):
        return Eq(*map(evaluated, statement.args), evaluate=False)
    if isinstance(statement, Symbol | Indexed):
        return in_course_symbols(statement)
    if isinstance(statement, Float):
        return exact(statement)
    return statement.func(*map(evaluated, statement.args)) if statement.args else statement


def _fault(yours: Statement, right: Statement, given: Given | None) -> Fault | None:
    if not isinstance(yours, Tuple):
        return locate(yours, right)
    wrong = [equation for equation in yours if not follows(right, equation, given=given)]
    if not wrong:
        lost = "What you have is true, but it says less than is needed. An equation is missing."
        return Fault("missing-equation", say(lost))
    matched = [equality_test(Tuple(equation), given) for equation in yours]
    unmet = [e for e in right if not any(test(Tuple(e)) for test in matched)] or list(right)
    nearest = min(unmet, key=lambda equation: len(free_names(equation) ^ free_names(wrong[0])))
    fault = _fault_in_equation(wrong[0], nearest)
    if len(yours) == 1:
        return fault
    good = "One equation is right. " if len(wrong) == len(yours) - 1 == 1 else ""
    opening = say(good + "Look at <>.", wrong[0])
    return (
        Fault(fault.kind, opening + fault.text, fault.slip) if fault else Fault("equation", opening)
    )


def _fault_in_equation(yours: Eq, right: Eq) -> Fault | None:
    if isinstance(right.lhs, Symbol) and (value := value_of(right.lhs.name, yours)) is not None:
        return locate(value, right.rhs)
    return locate_in_equation(yours.lhs - yours.rhs, right.lhs - right.rhs)


def try_it(example: Counterexample | None, yours: str, right: str) -> Text | None:
    """The counterexample as something to try. The two sides are called ``yours`` and ``right``."""
    if not example or not example.setting:
        return None
    outcomes = f"{yours} {outcome(example.left)}, but {right} {outcome(example.right)}."
    text = say("Try <>. There, <>", typed(example.setting), outcomes)
    return Spoiler(text.markdown, text.plain)
