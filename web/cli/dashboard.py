"""Commands that run the dashboard, or back its data up."""

import gc
import os
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click
import platformdirs

from web.cli.common import printable
from web.cli.stopping import until_stopped

if TYPE_CHECKING:
    from vision.sources.camera import Camera

DEFAULT_PORT = 8350
_SWITCH_SECONDS = 0.0003  # between threads, so that a move is not kept waiting by the camera or the coach
_CTRL_C_SECONDS = 0.2  # Windows notices it only between waits
_port_option = click.option(
    "--port",
    default=DEFAULT_PORT,
    show_default=True,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free port.",
)
_browser_option = click.option("--no-browser", is_flag=True, help="Do not open the dashboard in a browser.")
_data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    default=lambda: platformdirs.user_data_path("zonkcam", appauthor=False),
    metavar="DIR",
    help="Where games are kept.",
)


def switch_seconds(platform: str) -> float:
    """Windows waits in whole milliseconds, so that less would be 0, and threads would spin."""
    return max(_SWITCH_SECONDS, 0.001) if platform == "win32" else _SWITCH_SECONDS


def _open_camera(source: str) -> "Camera":
    from vision.sources.camera import CameraError
    from vision.sources.kinds import open_camera
    from vision.sources.none import NoCamera

    try:
        return open_camera(source)
    except CameraError as error:
        click.echo(printable(f"{error} Starting without a camera."), err=True)
        return NoCamera(trouble=str(error))


def _run(data: Path | None, camera: str | None, port: int, lan: bool, browser: bool) -> None:
    """Without `data`, this is the demo."""
    from vision.sources.browser import BrowserCamera
    from vision.sources.main_thread import run_errands
    from vision.sources.webcam import Webcam
    from web.app import create_app
    from web.live.dashboard import Dashboard
    from web.live.demo import DEMO
    from web.serving.lan import own_addresses
    from web.serving.memory import release_large_blocks_at_once
    from web.serving.server import listen, open_to_phones, serve_on

    sys.setswitchinterval(switch_seconds(sys.platform))
    release_large_blocks_at_once()
    with until_stopped(), ExitStack() as stack:
        try:
            dashboard = stack.enter_context(closing(Dashboard(data)))
            local, app = listen("127.0.0.1", port), create_app(dashboard)
            dashboard.port = port
            if lan:
                open_to_phones(app, dashboard)
        except OSError as error:
            raise click.ClickException(printable(str(error))) from None
        if aside := dashboard.table.database.set_aside:
            said = (
                f"The saved data was damaged. All that could be read is kept, and the damaged file is {aside}"
            )
            click.echo(printable(said), err=True)
        usual = BrowserCamera.SOURCE if lan else Webcam.FIRST
        dashboard.table.watcher.use(_open_camera(camera or dashboard.table.preferences.now.camera or usual))
        address = f"http://127.0.0.1:{local.getsockname()[1]}/"
        if not data:
            dashboard.start_demo()
            address += f"games/{DEMO}"
        serve_on(local, app, dashboard)
        dashboard.table.figures.keep_up()
        gc.freeze()  # or each full collection would hold a move up while it walks every library's objects
        click.echo(f"Zonkcam is at {address}  (Ctrl-C stops it)", err=True)
        if dashboard.lan_port:
            shared_address = f"https://{own_addresses()[0]}:{dashboard.lan_port}/"
            click.echo(f"Phones scan the code under Phones, for {shared_address}", err=True)
        if browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()
        while True:
            run_errands(_CTRL_C_SECONDS)
    # Everything is stored and closed. A thread stuck in a camera's driver must not hold up or crash the exit.
    os._exit(0)


@click.command()
@click.option(
    "--camera",
    metavar="SOURCE",
    help="A device number, stream URL, video, folder of photos, browser or none.",
)
@_port_option
@_data_option
@click.option("--lan", is_flag=True, help="Let phones on this network join, over HTTPS on the next port.")
@_browser_option
def serve(camera: str | None, port: int, data: Path, lan: bool, no_browser: bool) -> None:
    """Run the dashboard."""
    _run(data, camera, port, lan, not no_browser)


@click.command()
@_port_option
@_browser_option
def demo(port: int, no_browser: bool) -> None:
    """Run the dashboard with a rendered game in front of the camera. Nothing is saved."""
    _run(None, "none", port, False, not no_browser)


@click.command()
@_data_option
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
    click.echo(printable(restoring), err=True)
