"""Telling hitdice's own rules from a GM's."""


def is_shipped(class_or_function: object) -> bool:
    return class_or_function.__module__.startswith("hitdice.")
