"""The common ground: making characters, attacks, checks, rest, gear and the GM’s own hand."""
