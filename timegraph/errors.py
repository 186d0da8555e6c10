"""Everything that timegraph raises on purpose. Each message is one line that names the cause."""


class TimegraphError(Exception):
    """The base of all our errors."""


class InputError(TimegraphError, ValueError):
    """A file, text, date or question that cannot be used as it is."""


class QueryError(TimegraphError, ValueError):
    """SPARQL that is malformed, refused or out of time."""


class StoreError(TimegraphError):
    """A store that cannot be opened, read or written."""


class UnknownDocument(TimegraphError, LookupError):
    """No document has this id."""
