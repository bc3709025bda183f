"""Backups, damage, and what is asked before anything is deleted for good."""

import sqlite3
from contextlib import closing

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.backups import restored, states_in
from tests.support.fingers import photograph, tap
from tests.support.running import Running
from tests.support.screens import LAPTOP, SMALL_PHONE
from web.storage.database import FILE


def test_a_backup_is_saved_from_the_home_page(screen, server, tmp_path_factory):
    state = server.act(id := server.new_game(), "12346", "bank")
    page = screen(server.url)
    with page.expect_download() as download:
        tap(page, "Save a backup")
    assert states_in(restored(download.value.path().read_bytes(), tmp_path_factory.mktemp("new"))) == {
        id: state
    }


def test_deleting_all_pictures_asks_first(screen, server):
    page = screen(f"{server.url}/camera")
    tap(page, "Delete all pictures")
    photograph(page, "delete-pictures")
    expect(page.locator("#notices")).to_be_empty()
    tap(page, "Delete for good")
    expect(page.locator("#notices")).to_contain_text("deleted")


def test_a_damaged_game_is_kept_up_to_the_damage(screen, tmp_path):
    serve = "serve", "--data", tmp_path, "--camera", "none"
    with Running(*serve) as server:
        server.act(server.new_game(), "12346", "bank", "11234", "bank", "22346")
    with closing(sqlite3.connect(tmp_path / FILE)) as database, database:
        database.execute("UPDATE events SET event = replace(event, 'threw', 'throw') WHERE version = 5")
    (tmp_path / FILE).write_bytes((tmp_path / FILE).read_bytes().replace(b"TABLE faces", b"TABLF faces"))
    with Running(*serve) as server:
        assert "The saved data was damaged" in server.said
        page = screen(server.url)
        page.get_by_text("How to restore a backup").click()
        for width, height in (SMALL_PHONE, LAPTOP):
            page.set_viewport_size({"width": width, "height": height})
            photograph(page, f"damaged-{width}")
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert not Axe().run(page).violations_count
        tap(page, "Keep the turns before the damage")
        expect(page.locator("tfoot td")).to_have_text(["100", "200"])
        photograph(page, "damaged-kept")
