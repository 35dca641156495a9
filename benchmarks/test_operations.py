"""The operations of `pycards bench`, at four sizes, under pytest-benchmark."""

import pytest

from pycards._cli.bench import OPERATIONS, SIZES, prepare

CASES = [
    pytest.param(operation, size, contender, id=f"{operation.name}-{size}-{contender}")
    for operation in OPERATIONS
    for size in (SIZES if operation.on_list else [52])  # a game has one pack and no list form
    for contender in (["c", "python", "list"] if operation.on_list else ["c", "python"])
]


@pytest.mark.parametrize(("operation", "size", "contender"), CASES)
def test_operation(benchmark, operation, size, contender):
    apply, make = prepare(operation, contender, size)
    inputs = []

    def fresh_input():
        inputs[:] = [make()]  # the old one is freed here, outside the timing
        return (inputs,), {}

    benchmark.group = f"{operation.name}, {size:,} cards"
    rounds = max(10, 15_000 // size)
    benchmark.pedantic(apply, setup=fresh_input, rounds=rounds, warmup_rounds=2)
    assert len(inputs[0]) - size in (-5, -1, 0, 1)
