"""The error with which a command ends, where the operator can mend its cause."""


class OperatorError(Exception):
    """A file, a migration, the private cluster or the listener cannot be used. The message says why, and what to do."""
