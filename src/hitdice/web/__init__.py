"""The table in a browser: the GM's screen, the players' view and the lab."""
