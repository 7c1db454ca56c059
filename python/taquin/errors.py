"""The exceptions. Each message gives the cause, and any keyword that would help."""


class TaquinError(Exception):
    """The base of all Taquin's exceptions."""


class InvalidInput(TaquinError, ValueError):
    """A board, a solution, a file's content or a setting makes no sense."""


class Unsolvable(TaquinError, ValueError):
    """A board cannot reach its goal, in a call that has no result to say so."""


class LimitReached(TaquinError):
    """A limit on time or memory came before the answer, in a call that has no result to say so."""


class FileError(TaquinError, OSError):
    """A file could not be read or written, or exists and was not to be overwritten."""
