"""A cache of the odds of sub-rules."""

from collections.abc import Callable
from functools import partial
from types import FunctionType, MethodType
from typing import Any

from hitdice.engine.branches import Branches
from hitdice.engine.equality import Index


def identity(rule: Callable[..., Any]) -> Any:
    """A key for a rule that stays equal when a method, partial or closure is built anew."""
    if isinstance(rule, FunctionType):
        if rule.__closure__ is None and "<" not in rule.__qualname__:
            return rule
        held = [cell.cell_contents for cell in rule.__closure__ or ()]
        keywords = (rule.__kwdefaults__ or {}).items()
        # The bound method stands for the module's globals, and unlike an id keeps them alive.
        return rule.__code__, rule.__globals__.get, rule.__defaults__, *keywords, *held
    if isinstance(rule, MethodType):
        return rule.__func__, rule.__self__
    if isinstance(rule, partial):
        return identity(rule.func), rule.args, *rule.keywords.items()
    return rule


class Memo:
    """The odds of each `dice.call`, to share between questions. It is emptied at `size`."""

    def __init__(self, size: int = 200_000) -> None:
        self._size = size
        self._keys: Index[Any] = Index()
        self._known: dict[int, tuple[Branches, object]] = {}

    def __len__(self) -> int:
        return len(self._known)

    def recall(self, key: Any, policy: object) -> tuple[Branches, object] | None:
        """The branches of a call, and the policy that they rest on if it makes choices."""
        number = self._keys.find(key)
        known = None if number is None else self._known[number]
        return known if known and (known[1] is None or known[1] is policy) else None

    def keep(self, key: Any, branches: Branches, policy: object) -> None:
        if len(self._known) >= self._size:
            self._keys, self._known = Index(), {}
        self._known[self._keys.add(key)] = branches, policy
