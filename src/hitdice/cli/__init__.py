"""The terminal: words in, text out. It knows no particular rule."""
