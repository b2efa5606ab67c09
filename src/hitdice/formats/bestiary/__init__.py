"""Monsters from any source: a page, a file of fields, or by name from a book in the library."""
