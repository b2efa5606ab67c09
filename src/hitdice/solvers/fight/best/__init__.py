"""The choices of those whose habit is "best": the true optimum, or an approximation to it."""
