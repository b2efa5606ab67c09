"""The table rules: manoeuvres, spells and magic."""
