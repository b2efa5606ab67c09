"""Many worlds at once, as arrays of small numbers. Importing its modules imports numpy."""
