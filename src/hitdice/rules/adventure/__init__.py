"""Characters, checks, gear, rest and time, and what the GM sets by hand."""
