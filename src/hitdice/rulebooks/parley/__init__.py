"""Social combat, after Adam of *Verbal Component*."""
