"""Signatures as forms, and the one reader of each kind of typed value. It knows no creatures."""
