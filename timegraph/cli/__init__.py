"""The command line. Commands import the stages they use, so that `--help` loads none of them."""

from __future__ import annotations

import atexit
import gc
import os
import sys
from collections.abc import Sequence

import click

from timegraph import __version__
from timegraph.cli import correcting, loading, querying, sharing, terminal
from timegraph.errors import TimegraphError


@click.group(context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100})
@click.version_option(__version__, message="timegraph %(version)s")
def timegraph() -> None:
    """Read English text, and answer questions about when things happened.

    The store is the file named by --db, else by $TIMEGRAPH_DB, else timegraph.tg in the current
    folder.
    """


for _module in (loading, querying, correcting, sharing):
    for _command in _module.COMMANDS:
        timegraph.add_command(_command)


def _start_quickly() -> None:
    """A command makes many objects and hardly any cycles, and its matrices are small."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)  # the last collection would free only what exit frees anyway
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def main(arguments: Sequence[str] | None = None) -> int:
    """The exit status is 0, or 1 for bad input, or 2 for a mistake in the command."""
    terminal.use_utf8()
    _start_quickly()
    try:
        status = timegraph.main(arguments, "timegraph", standalone_mode=False)
        sys.stdout.flush()
        return status or 0
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        return error.exit_code
    except click.ClickException as error:
        terminal.complain(error.format_message())
        return error.exit_code
    except TimegraphError as error:
        terminal.complain(str(error))
        return 1
    except click.Abort:
        terminal.complain("interrupted")
        return 130
    except OSError as error:  # standard output is full, or its reader has had enough
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            terminal.complain(str(error))
        return 1
