"""A cache for what is asked of every token, where `lru_cache` would spend longer on its order."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar

Key = TypeVar("Key")
Value = TypeVar("Value")
_LIMIT = 1 << 16


class _Memo(dict[Key, Value]):
    def __init__(self, function: Callable[[Key], Value]) -> None:
        self._function = function

    def __missing__(self, key: Key) -> Value:
        if len(self) >= _LIMIT:
            self.clear()
        self[key] = value = self._function(key)
        return value


def memoised(function: Callable[[Key], Value]) -> Callable[[Key], Value]:
    """Remember a function of one argument. When full, the cache starts afresh.

    >>> calls = []
    >>> heard = memoised(calls.append)
    >>> _ = heard("a"), heard("b"), heard("a")
    >>> calls
    ['a', 'b']
    """
    return _Memo(function).__getitem__
