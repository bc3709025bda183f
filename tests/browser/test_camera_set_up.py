"""Setting up a camera: a phone from its QR code, and a stream with an area to watch."""

import re
from itertools import chain

import cv2
import numpy as np
from playwright.sync_api import expect

from tests.support.filmer import Filmer
from tests.support.fingers import begin, photograph, sees, tap
from tests.support.mjpeg import MjpegServer
from tests.support.running import Running
from tests.support.samples import SAMPLES
from tests.support.screens import FAKE_CAMERA, from_menu
from vision.images import as_jpeg

FPS = 15


def film_a_turn(file):
    film = Filmer(11, fps=FPS, kind="white", felt=True)
    frames = chain(
        film.wait(3), film.throw([1, 1, 2, 3, 4]), film.wait(2.5),
        film.set_aside([1, 1]), film.pick_up(), film.wait(1.5), film.throw([5, 2, 6]), film.wait(2),
    )  # fmt: skip
    pictures = [cv2.cvtColor(picture, cv2.COLOR_BGR2YUV_I420).tobytes() for _, picture, _ in frames]
    pictures += pictures[-FPS:] * 28  # the dice lie there until the test is done with them
    with file.open("wb") as out:
        out.write(f"YUV4MPEG2 W640 H360 F{FPS}:1 Ip A1:1 C420jpeg\n".encode())
        out.writelines(b"FRAME\n" + picture for picture in pictures)


def scan(page, name):
    """The address in a QR code, turned to loopback."""
    image = cv2.imdecode(np.frombuffer(page.get_by_alt_text(name).screenshot(), np.uint8), cv2.IMREAD_COLOR)
    address = cv2.QRCodeDetectorAruco().detectAndDecode(image)[0]
    assert re.match(r"https://[\d.]+:\d+/.*\?key=.{22}", address)
    return re.sub(r"//[\d.]+", "//127.0.0.1", address)


def test_from_the_first_start_to_a_turn_filmed_by_a_phone(launch, screen, tmp_path):
    film_a_turn(tmp_path / "turn.y4m")
    fake = (*FAKE_CAMERA, f"--use-file-for-fake-video-capture={tmp_path}/turn.y4m")
    with Running("serve", "--data", tmp_path / "data", "--camera", "none") as server, launch(*fake) as mobile:
        laptop = screen(server.url)
        tap(laptop, "Use my phone")
        phone = screen(
            scan(laptop, "make a phone the camera"), (390, 844), using=mobile, ignore_https_errors=True
        )
        sees(phone, "Why does the phone warn")
        tap(phone, "Start the camera")
        sees(phone, "Filming", "#filming")
        sees(laptop, "Dice found: 5.")
        expect(laptop.get_by_role("img", name="The dice that are read: 1-1-2-3-4")).to_be_visible()
        tap(phone, "Stop the camera")
        begin(laptop, "Zonk", ["Ann", "Bo"])
        sees(laptop, "Camera disconnected")
        phone.reload()  # which starts the clip again
        tap(phone, "Start the camera")
        sees(phone, "Ann held 1-1 and threw 2-5-6.")
        photograph(phone, "phone-camera")
        tap(laptop, "Bank 250")
        sees(laptop, "Ann banked 250.")
        from_menu(laptop, "Pause the camera")
        sees(phone, "Paused.", "#filming")
        tap(phone, "Resume")
        tap(phone, "Stop the camera")
        sees(laptop, "Camera disconnected")
        phone.get_by_label("take a single photo").set_input_files(SAMPLES / "01-white.jpg")
        sees(laptop, "Bo threw", "#last")
        phone.context.close()
        from_menu(laptop, "Phones")
        sees(screen(scan(laptop, "play from a phone"), (390, 844), ignore_https_errors=True), "Bo threw")


def test_camera_set_up_is_remembered(server, screen):
    with MjpegServer() as stream:
        stream.jpeg = as_jpeg(cv2.imread(str(SAMPLES / "01-white.jpg")))
        page = screen(f"{server.url}/camera")
        page.get_by_text("Another kind of camera").click()
        stream.mode, field = "drop", page.get_by_label("An RTSP or MJPEG address")
        field.fill(stream.url)
        tap(page, "Use the stream")
        sees(page, "will not open")
        expect(field).to_have_value(stream.url)
        photograph(page, "stream-fails")
        stream.mode = "send"
        sees(page, "Dice found: 5. The camera is well placed.")
        expect(field).to_have_value("")
        preview = page.get_by_alt_text("The camera's picture")
        for _ in range(2):
            expect(preview).not_to_have_attribute("src", preview.get_attribute("src"))
        page.locator(".framed svg").scroll_into_view_if_needed()
        box = page.locator(".framed svg").bounding_box()
        for right, bottom in ((0.12, 0.9), (0.6, 0.22), (0.6, 0.9)):  # the first two are slips of the mouse
            expect(page.locator(".framed rect")).to_have_attribute("width", re.compile("^100"))
            page.mouse.move(box["x"] + 0.1 * box["width"], box["y"] + 0.2 * box["height"])
            page.mouse.down()
            page.mouse.move(box["x"] + right * box["width"], box["y"] + bottom * box["height"], steps=3)
            page.mouse.up()
        sees(page, "Watch the whole picture")
        photograph(page, "camera-set-up")
        server.stop()
        with Running(*server.arguments[:3]) as again:
            page.goto(f"{again.url}/camera")
            sees(page, "The stream at 127.0.0.1: watching")
            expect(page.locator("[name=right]").first).to_have_value("60")
            stream.jpeg = as_jpeg(cv2.imread(str(SAMPLES / "01-white.jpg"))[:, 80:560])
            sees(page, "The picture has turned", "#advice")
            expect(page.locator(".framed rect")).to_have_attribute("width", "100")
            photograph(page, "picture-turned")
