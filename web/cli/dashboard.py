"""`zonkcam serve` and `zonkcam demo`, which run the dashboard.

The server and the camera have threads of their own. The main thread only waits to be stopped, and meanwhile
makes the calls to a camera that macOS allows on no other thread.
"""

import gc
import os
import sys
import threading
import webbrowser
from contextlib import ExitStack, closing
from pathlib import Path
from typing import TYPE_CHECKING

import click

from web.cli.common import complain, data_option, printable
from web.cli.stopping import until_stopped

if TYPE_CHECKING:
    from web.live.dashboard import Dashboard

DEFAULT_PORT = 8350
_SWITCH_SECONDS, _WINDOWS_SWITCH_SECONDS = 0.0003, 0.001  # Python's own is 0.005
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


def _switch_threads_sooner() -> None:
    """Shortens Python's switch interval, so that the camera or the coach keeps no move waiting.

    Windows waits in whole milliseconds, so that less would be 0 there, and threads would spin.
    """
    sys.setswitchinterval(_WINDOWS_SWITCH_SECONDS if sys.platform == "win32" else _SWITCH_SECONDS)


def _use_camera(dashboard: "Dashboard", named: str | None, lan: bool) -> None:
    """Watches the camera that was named, or else the one last chosen, or else the usual one."""
    from vision.sources.browser import BrowserCamera
    from vision.sources.camera import CameraError
    from vision.sources.kinds import open_camera
    from vision.sources.none import NoCamera
    from vision.sources.webcam import Webcam

    table, usual = dashboard.table, BrowserCamera.SOURCE if lan else Webcam.FIRST
    try:
        camera = open_camera(named or table.preferences.now.camera or usual)
    except CameraError as error:
        complain(f"{error} Starting without a camera.")
        camera = NoCamera(trouble=str(error))
    table.watcher.use(camera)


def _run(data: Path | None, camera: str | None, port: int, lan: bool, browser: bool) -> None:
    """Runs the dashboard until it is stopped, and then ends the process. Without `data`, this is the demo."""
    from vision.sources.main_thread import run_errands
    from web.app import create_app
    from web.live.dashboard import Dashboard
    from web.live.demo import DEMO
    from web.serving.lan import own_addresses
    from web.serving.memory import release_large_blocks_at_once
    from web.serving.server import listen, open_to_phones, serve_on

    _switch_threads_sooner()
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
        if file := dashboard.table.database.set_aside:
            complain(
                f"The saved data was damaged. All that could be read is kept, and the damaged file is {file}"
            )
        _use_camera(dashboard, camera, lan)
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
@data_option
@click.option("--lan", is_flag=True, help="Let phones on this network join, over HTTPS on the next port.")
@_browser_option
def serve(camera: str | None, port: int, data: Path, lan: bool, no_browser: bool) -> None:
    """Run the dashboard."""
    _run(data, camera, port, lan, browser=not no_browser)


@click.command()
@_port_option
@_browser_option
def demo(port: int, no_browser: bool) -> None:
    """Run the dashboard with a rendered game in front of the camera. Nothing is saved."""
    _run(None, "none", port, lan=False, browser=not no_browser)
