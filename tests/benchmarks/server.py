"""Moves beside many screens and a running camera, screens that vanish, idle TLS, and Ctrl-C."""

import http.client
import multiprocessing
import random
import re
import socket
import ssl
import threading
import time
from contextlib import ExitStack, suppress
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import psutil

from tests.benchmarks.timing import timed
from tests.support.playing import after, random_move, start
from tests.support.running import Running, change_count_in, eventually, serving


def get(connection, path, **headers):
    connection.request("GET", path, headers=headers)
    return connection.getresponse().read().decode("latin-1")


def screens(port, id, count, seconds):
    """Each follows the page and fetches previews, as the page's own script does."""
    until = time.monotonic() + seconds

    def follow():
        connection, count = http.client.HTTPConnection("127.0.0.1", port), ""
        with suppress(OSError, http.client.HTTPException):
            while time.monotonic() < until:
                count = change_count_in(get(connection, f"/games/{id}", **{"X-After": count}))

    def look():
        connection = http.client.HTTPConnection("127.0.0.1", port)
        with suppress(OSError, http.client.HTTPException):
            while time.monotonic() < until:
                get(connection, "/camera/preview.jpg")
                time.sleep(0.25)

    threads = [threading.Thread(target=work) for work in (follow, look) * count]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()


def move_times(server, id, game, count, pause=0.0):
    chance, times = random.Random(game.version), []
    for _ in range(count):
        move = random_move(chance, game.position)
        times.append(timed(server.act, id, move))
        game = after(game, move)
        time.sleep(pause)
    return times, game


def restless_hand(file):
    """Films the camera's worst case: every frame changes, so every frame is read."""
    from tests.support.filmed_games import write_video
    from tests.support.filmer import Filmer

    film = Filmer(2, size=(1280, 720), kind="white")
    list(film.throw([1, 2, 4, 5, 6]))
    return write_video(file, chain(film.wait(1), *(film.cover(0.1) for _ in range(55))), 30)


def under_load(folder):
    with serving(folder / "a") as server:
        alone, _ = move_times(server, server.new_game(target=10**9), start(target=10**9), 200, 0.02)
    with Running("serve", "--data", folder / "b", "--camera", restless_hand(folder / "hand.avi")) as server:
        id = server.new_game(target=10**9)
        crowd = multiprocessing.get_context("spawn").Process(target=screens, args=(server.port, id, 20, 60))
        crowd.start()
        eventually(lambda: len(psutil.Process(server.process.pid).net_connections()) > 40)
        process = psutil.Process(server.process.pid)
        process.cpu_percent()
        loaded, _ = move_times(server, id, start(target=10**9), 150, 0.15)
        busy = process.cpu_percent()
        stopping = timed(server.stop)
        crowd.join()
    print(f"  a move with 20 screens and the camera: 95th percentile {np.percentile(loaded, 95):.1f} ms")
    print(f"  its median: {np.median(loaded):.1f} ms, with the server using {busy:.0f}% of a core")
    print(f"  baseline, alone: {np.percentile(alone, 95):.1f} ms")
    print(f"  Ctrl-C under that load: {stopping:.0f} ms")


def connections(folder):
    with Running("serve", "--data", folder / "c", "--lan") as server, ExitStack() as idle:
        path, process = f"/games/{server.new_game()}", psutil.Process(server.process.pid)
        plain = http.client.HTTPConnection("127.0.0.1", server.port)
        port = int(re.search(r"https://[\d.]+:(\d+)", get(plain, "/phones"))[1])
        trust = ssl.create_default_context(cafile=folder / "c" / "certificate.pem")

        def over_tls():
            fresh = (http.client.HTTPSConnection("127.0.0.1", port, context=trust) for _ in range(30))
            return np.median([timed(get, connection, "/api/games") for connection in fresh])

        quiet, count, threads = over_tls(), change_count_in(get(plain, path)), process.num_threads()
        for _ in range(500):
            with socket.create_connection(("127.0.0.1", server.port)) as screen:
                screen.sendall(f"GET {path} HTTP/1.1\r\nHost: localhost\r\nX-After: {count}\r\n\r\n".encode())
        time.sleep(1)
        print(f"  threads after 500 vanished screens: {process.num_threads()}, before: {threads}")
        for _ in range(50):
            idle.enter_context(socket.create_connection(("127.0.0.1", port)))
        print(f"  an HTTPS request beside 50 idle connections: {over_tls():.1f} ms, baseline {quiet:.1f} ms")


def run():
    with TemporaryDirectory() as folder:
        under_load(Path(folder))
        connections(Path(folder))
