"""Commands that run the dashboard."""

import os
import threading
import webbrowser
from contextlib import ExitStack
from pathlib import Path

import click
import platformdirs

from web.cli.common import printable

DEFAULT_PORT = 8350
_port_option = click.option(
    "--port",
    default=DEFAULT_PORT,
    show_default=True,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="0 takes any free port.",
)
_browser_option = click.option("--no-browser", is_flag=True, help="Do not open the dashboard in a browser.")


def _run(data: Path | None, camera: str | None, port: int, lan: bool, browser: bool) -> None:
    """Without `data`, this is the demo."""
    from vision.sources.capture import ask_permission
    from vision.sources.video import CameraError
    from web.live.dashboard import DEMO, House
    from web.serving import server
    from web.serving.lan import certificate, own_addresses

    with ExitStack() as stack:
        try:
            house = House.open(data)
            stack.callback(house.close)
            local = stack.enter_context(server.listen("127.0.0.1", port))
            listeners: list[server.Listener] = [(local, None)]
            if lan and data:
                shared = stack.enter_context(server.listen("0.0.0.0", port and port + 1))
                house.lan_port = shared.getsockname()[1]
                listeners.append((shared, certificate(data)))
        except OSError as error:
            raise click.ClickException(printable(str(error))) from None
        source = camera or house.room.preferences.now.camera or ("browser" if lan else "0")
        try:
            ask_permission(source)
            house.room.table.use(source)
        except CameraError as error:
            house.room.table.do_without(str(error))
            click.echo(printable(f"{error} Starting without a camera."), err=True)

        def ready() -> None:
            address = f"http://127.0.0.1:{local.getsockname()[1]}/{'' if data else f'games/{DEMO}'}"
            click.echo(f"Zonkcam is at {address}  (Ctrl-C stops it)", err=True)
            if house.lan_port:
                click.echo(
                    f"Phones scan the code under Phones, for https://{own_addresses()[0]}:{house.lan_port}/",
                    err=True,
                )
            if not data:
                house.start_demo()
            if browser:
                threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

        server.serve(house, listeners, ready)
    # Everything is stored and closed. A thread stuck in a camera's driver must not hold up or crash the exit.
    os._exit(0)


@click.command()
@click.option(
    "--camera",
    metavar="SOURCE",
    help="A device number, stream URL, video, folder of photos, browser or none.",
)
@_port_option
@click.option("--data", type=click.Path(path_type=Path), metavar="DIR", help="Where games are kept.")
@click.option("--lan", is_flag=True, help="Let phones on this network join, over HTTPS on the next port.")
@_browser_option
def serve(camera: str | None, port: int, data: Path | None, lan: bool, no_browser: bool) -> None:
    """Run the dashboard."""
    _run(data or platformdirs.user_data_path("zonkcam", appauthor=False), camera, port, lan, not no_browser)


@click.command()
@_port_option
@_browser_option
def demo(port: int, no_browser: bool) -> None:
    """Run the dashboard with a rendered game in front of the camera. Nothing is saved."""
    _run(None, "none", port, False, not no_browser)
