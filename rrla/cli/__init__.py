"""The `rrla` command. Each subcommand has a module here, and imports its engine when it runs."""

import gc
import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import NoReturn

import click

from rrla.cli.progress_bar import show_progress
from rrla.errors import InputError
from rrla.render.text import escape_control_characters
from rrla.runtime import progress

GC_THRESHOLD = 100_000  # net allocations between collections
COMMANDS = ["verify", "prove", "explain", "report", "corrigendum", "check", "analyze", "simulate"]
COMMANDS += ["estimate", "replay", "examples"]


class _LazyCommandGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return COMMANDS

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"rrla.cli.{cmd_name}").command if cmd_name in COMMANDS else None

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        with _map_exit_statuses():  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> None:
        with progress.listener.set(show_progress), _map_exit_statuses():
            super().invoke(ctx)


@contextmanager
def _map_exit_statuses() -> Iterator[None]:
    """Status 1 says that a check failed, so every other error maps to another status."""
    try:
        try:
            yield
        finally:
            _flush_stdout()
    except BrokenPipeError:  # the consumer closed the pipe, as `head` does
        raise SystemExit(141) from None
    except InputError as error:
        _raise_usage_error(str(error))
    except OSError as error:
        _raise_usage_error(
            ": ".join(map(str, filter(None, [error.filename, error.strerror or error]))) + "."
        )
    except KeyboardInterrupt:
        click.echo("interrupted", err=True)
        raise SystemExit(130) from None


def _flush_stdout() -> None:
    try:
        sys.stdout.flush()
    except OSError as error:
        # Otherwise Python would flush again at exit, and change the status.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        error.filename = "standard output"
        raise


def _raise_usage_error(message: str) -> NoReturn:
    click.echo(f"error: {escape_control_characters(message)}", err=True)
    raise SystemExit(2)


@click.group(cls=_LazyCommandGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="rrla")
def cli() -> None:
    """Check Ghattas and Perera's RRLA paper, and a lecture on Doob martingales.

    Start with `rrla verify`. Exit status: 0 done, 1 a check failed, 2 bad input.
    """


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # The output is full of γ and λ, which a redirected Windows stream cannot encode.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    # sympy and numba create millions of long-lived objects, which are slow to scan for cycles.
    gc.set_threshold(GC_THRESHOLD)
    try:
        cli(prog_name="rrla")
    finally:
        gc.freeze()  # skips the collections at exit
