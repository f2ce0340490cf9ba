"""The saved answer: it survives JSON, and nothing else gets through the decoder."""

import json
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lesson_utils import InputError, compare
from lesson_utils.exercises.record import UNUSABLE, decode, encode, record
from tests.learner import EXERCISES, typed

TWO, M = ["Rational", "2", "1"], ["Symbol", "m"]


@pytest.mark.parametrize(
    "code",
    [
        "Rational(3, 7)*m + 0.25",
        "total((y[i] - m*x[i])**2)/sqrt(Abs(n - 2))",
        "Sum(x[i]*y[j + 1], (i, 1, n), (j, 0, n - 1))",
        "[Eq(m, b), Eq(2*b, x_bar)]",
    ],
)
def test_an_answer_survives_json(code):
    answer = typed(code)
    assert compare(decode(json.loads(json.dumps(encode(answer)))), answer).verdict == "equal"


def test_the_record_is_as_documented():
    assert record("first-sum", typed("m**2"), "a = 1") == {
        "version": 2,
        "exercise": "first-sum",
        "answer": ["Pow", M, TWO],
        "cell": "c22fea5d7428e5cf47ef6354c97c9223c95d6dcdc3e0d2300ff79056b1ff3d85",
    }


@pytest.mark.parametrize("answer", [print, object(), float("inf"), True, "a" * 20_000], ids=type)
def test_what_cannot_be_read_back_is_not_kept(answer):
    assert encode(answer) == UNUSABLE


def deep(depth):
    tree = M
    for _ in range(depth):
        tree = ["Add", tree, TWO]
    return tree


@pytest.mark.parametrize(
    "tree",
    [
        "__import__('os')",
        ["sympify", ["Text", "1"]],
        ["Add", ["Text", "m"], M],
        ["Symbol", "<b>"],
        ["Rational", "1", "0"],
        ["Rational", "9" * 5000, "1"],
        ["Float", "1e+999"],
        ["Pow", TWO, ["Pow", TWO, ["Pow", TWO, ["Rational", "99", "1"]]]],
        ["Add", *[M] * 100_000],
        deep(100_000),
    ],
    ids=lambda _: "",
)
def test_a_malformed_or_huge_answer_is_refused(tree):
    with pytest.raises(InputError):
        decode(tree)


numbers = st.sampled_from(["0", "1", "-1", "2", "97", "1000000007"])
leaves = st.one_of(
    st.tuples(st.just("Rational"), numbers, numbers).map(list),
    st.tuples(st.just("Symbol"), st.sampled_from(["m", "n", "i", "x", "SSE", "r_xy", "q"])).map(
        list
    ),
    st.sampled_from([["Blank"], ["Pi"], ["Text", "A"], ["Float", "1e+300"], [], None, 3, {}]),
)
names = st.sampled_from(
    ["Add", "Mul", "Pow", "Abs", "log", "exp", "List", "Equality", "Derivative", "Sum"]
)


def nodes(parts):
    return st.one_of(
        st.builds(lambda name, rest: [name, *rest], names, st.lists(parts, min_size=1, max_size=2)),
        st.builds(lambda index: ["Indexed", "x", index], parts),
        st.builds(lambda *rest: ["Sum", rest[0], ["Symbol", "i"], *rest[1:]], parts, parts, parts),
    )


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.recursive(leaves, nodes, max_leaves=8))
def test_any_tree_is_refused_or_judged_without_a_crash(tree):
    with suppress(InputError):
        answer = decode(tree)
        for key in ("slope-formula", "m-equation", "sum-of-predictions", "slope-standard-error"):
            assert not EXERCISES[key].judge(answer).correct
