"""The `zonkcam` command. Each subcommand imports what it needs when it runs, so that all start fast."""

import io
import sys

import click

from web.cli.dashboard import backup, demo, serve
from web.cli.footage import read, replay, watch
from web.cli.own_dice import teach
from web.cli.throws import advise, score

__all__ = ["zonkcam"]

_NO_RUNTIME = (
    "Install Microsoft's Visual C++ Redistributable from microsoft.com, and start again. "
    "An N edition of Windows also needs the Media Feature Pack."
)


class _ServesByDefault(click.Group):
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
    commands=[serve, demo, backup, read, watch, replay, teach, score, advise],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="zonkcam")
def zonkcam() -> None:
    """Keep score of Zonk and its relatives by watching the dice. With no command, run the dashboard."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a name need not fit the terminal's encoding
