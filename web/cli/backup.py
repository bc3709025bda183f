"""`zonkcam backup`."""

from pathlib import Path

import click

from web.cli.common import complain, data_option, printable


@click.command()
@data_option
@click.argument("to", type=click.Path(path_type=Path), default=".", metavar="[FILE]")
def backup(data: Path, to: Path) -> None:
    """Save every game, picture, film and setting as one zip file, even while Zonkcam runs.

    FILE may be a folder, and is this one unless given. No file is replaced.
    """
    from web.formats.backups import backup_name, save_backup

    file = to / backup_name() if to.is_dir() else to
    try:
        save_backup(data, file)
    except OSError as error:
        cause = f"{file} cannot be written: {error.strerror}." if error.strerror else str(error)
        raise click.ClickException(printable(cause)) from None
    click.echo(printable(str(file)))
    restoring = f"To restore it, stop Zonkcam, rename {data}, and unpack it into a new folder of that name."
    complain(restoring)
