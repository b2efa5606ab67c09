"""What each setting means, from the docstring that follows its field."""

import ast
import inspect
from functools import cache
from itertools import pairwise
from textwrap import dedent
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from hitdice.rules.core.settings import SECTIONS


def setting_helps() -> dict[str, str]:
    """By key, such as `olog.surgery.hours`."""
    return {
        key: text for name, each in SECTIONS.items() for key, text in _helps(name, each).items()
    }


@cache
def _helps(path: str, kind: Any) -> dict[str, str]:
    written = {name: text for e in reversed(kind.__mro__) for name, text in _docstrings(e).items()}
    found = {}
    for field in fields(kind):
        key = f"{path}.{field.encode_name}"
        found[key] = written.get(field.name, "")
        if inspect.isclass(field.type) and issubclass(field.type, Struct):
            found |= _helps(key, field.type)
    return found


def _docstrings(kind: type) -> dict[str, str]:
    try:
        (definition,) = ast.parse(dedent(inspect.getsource(kind))).body
    except (OSError, TypeError):  # It is built in, or was typed at a prompt.
        return {}
    found = {}
    for pair in pairwise(getattr(definition, "body", ())):
        match pair:
            case ast.AnnAssign(target=ast.Name(name)), ast.Expr(ast.Constant(str(text))):
                found[name] = " ".join(text.split())
    return found
