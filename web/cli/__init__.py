"""The `zonkcam` command.

Each subcommand imports OpenCV, the networks and Flask only when it runs, so that `score` and `--help` start
fast. That is the one reason for the imports within functions here.
"""

import io
import sys

import click

from web.cli import backup, dashboard, own_dice, read, replay, throws, watch

__all__ = ["zonkcam"]

_NO_RUNTIME = (
    "Install Microsoft's Visual C++ Redistributable from microsoft.com, and start again. "
    "An N edition of Windows also needs the Media Feature Pack."
)


class _ServesByDefault(click.Group):
    """A group that runs `serve` when no command is named, and explains a DLL that Windows lacks."""

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        if not args or (args[0].startswith("-") and args[0] not in ("-h", "--help", "--version")):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except ImportError as error:
            if "DLL load failed" not in str(error):
                raise
            raise click.ClickException(f"{error}\n{_NO_RUNTIME}") from None


@click.group(
    cls=_ServesByDefault,
    commands=[
        dashboard.serve,
        dashboard.demo,
        backup.backup,
        read.read,
        watch.watch,
        replay.replay,
        own_dice.teach,
        throws.score,
        throws.advise,
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="zonkcam")
def zonkcam() -> None:
    """Keep score of Zonk and its relatives by watching the dice. With no command, run the dashboard."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name need not fit the terminal's encoding
