"""The table rules: fights, encounters, saves, questions of degree and magic."""
