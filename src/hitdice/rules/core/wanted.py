"""Saying what kind of value is wanted, to someone who typed another."""

from msgspec import inspect

LARGEST_NUMBER = 1_000_000_000
YES_NO = {"yes": True, "no": False, "true": True, "false": False, "on": True, "off": False}


def wanted(kind: inspect.Type) -> str:
    """`give a whole number, 1 or more`; nothing for a kind that has no plain words."""
    match kind:
        case inspect.UnionType():
            return wanted(kind.types[0])
        case inspect.Metadata(extra={"dice": True}):
            return 'give dice in quotes, such as "1d6"'
        case inspect.Metadata():
            return wanted(kind.type)
        case inspect.IntType(ge=int(least), le=int(most)) if most < LARGEST_NUMBER:
            return f"give a whole number from {least} to {most:,}"
        case inspect.IntType(ge=least):
            return "give a whole number" + ("" if least is None else f", {least} or more")
        case inspect.FloatType(ge=least, le=most):
            return "give a number" + ("" if None in (least, most) else f" from {least} to {most}")
        case inspect.BoolType():
            return "give true or false"
        case inspect.StrType():
            return "give words in quotes"
        case inspect.LiteralType():
            return "choose from " + ", ".join(str(each) or "none" for each in kind.values)
        case inspect.CollectionType() | inspect.TupleType():
            return "give a whole list"
        case inspect.StructType():
            return "give a table with keys from " + ", ".join(e.encode_name for e in kind.fields)
        case inspect.DictType():
            return "give a table"
    return ""
