"""A large cycle in fractions. Results are Fractions, since a flint number never equals one."""

from fractions import Fraction

from flint import fmpq, fmpq_mat


def solve_exact(
    inner: list[dict[int, Fraction]],
    leaks: list[Fraction],
    columns: list[list[Fraction]],
    transposed: bool,
) -> list[list[Fraction]]:
    matrix = fmpq_mat(len(inner), len(inner))
    for at, row in enumerate(inner):
        matrix[at, at] = _fmpq(sum(row.values(), leaks[at]))
        for to, chance in row.items():
            matrix[(to, at) if transposed else (at, to)] = -_fmpq(chance)
    sides = fmpq_mat([[_fmpq(each) for each in column] for column in columns]).transpose()
    solved = matrix.solve(sides).transpose().tolist()
    return [[Fraction(int(each.p), int(each.q)) for each in column] for column in solved]


def _fmpq(number: Fraction) -> fmpq:
    return fmpq(number.numerator, number.denominator)
