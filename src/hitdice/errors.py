"""The errors that users meet."""


class Refused(ValueError):
    """What was asked cannot be done. The message is one sentence that says why."""


class Unknown(Refused):
    """A name is not among those known."""

    kind: str
    """What it should have named, such as `setting`."""
    nearest: str
    """The known name that was probably meant, or nothing."""
