"""The lab's commands: odds, compare, sweep and findings."""
