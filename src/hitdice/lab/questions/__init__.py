"""The odds questions. Each module here is found by itself."""
