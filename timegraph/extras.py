"""Libraries that come with an optional extra."""

from importlib import import_module
from typing import Any

from timegraph.errors import TimegraphError


def require(module: str, extra: str, purpose: str) -> Any:
    try:
        return import_module(module)
    except ImportError as error:
        raise TimegraphError(
            f"{purpose} needs the '{extra}' extra: run pip install '.[{extra}]' in the checkout"
        ) from error
