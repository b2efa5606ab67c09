"""House rules that combine with each other and with every health system."""
