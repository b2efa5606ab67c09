"""The order in which a chain can be solved."""

from collections.abc import Iterable, Sequence


def components(onward: Sequence[Iterable[int]]) -> list[list[int]]:
    """The strongly connected components, each after all those that it leads to (Tarjan)."""
    closed = len(onward) + 1
    low = [0] * len(onward)
    found: list[list[int]] = []
    open_: list[int] = []
    for root in range(len(onward)):
        if low[root]:
            continue
        open_.append(root)
        low[root] = 1
        stack = [(root, 1, iter(onward[root]))]
        while stack:
            node, rank, others = stack[-1]
            least = low[node]
            for other in others:
                if not (reach := low[other]):
                    low[node] = least
                    open_.append(other)
                    low[other] = len(open_)
                    stack.append((other, len(open_), iter(onward[other])))
                    break
                if reach < least:
                    least = reach
            else:
                stack.pop()
                if least == rank:
                    found.append(sorted(open_[rank - 1 :]))
                    del open_[rank - 1 :]
                    for each in found[-1]:
                        low[each] = closed
                else:
                    low[node] = least
                    parent = stack[-1][0]
                    low[parent] = min(low[parent], least)
    return found
