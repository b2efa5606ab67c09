"""A fight solved exactly: the sequence, run by `engine/bulk/two_sided`."""
