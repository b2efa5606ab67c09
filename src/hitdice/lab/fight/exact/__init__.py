"""A fight solved exactly. This only puts the rules in order, as `plain` does one at a time."""
