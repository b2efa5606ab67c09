"""The text and the odds questions of the common ground, whose code is `hitdice.rules`."""
