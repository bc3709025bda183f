"""Teaching the faces of a table's own dice."""

from itertools import chain

from playwright.sync_api import expect

from tests.support.filmed_games import write_video
from tests.support.fingers import photograph
from tests.support.own_dice import filmer, photos_of
from tests.support.running import Running, eventually

ASKED = "What is this face worth?"


def turn_of(server, id):
    turn = server.call(f"/api/games/{id}")[1]["turn"]
    return turn["points"], turn["roll"]


def teach(page, value):
    expect(page.get_by_text(ASKED).first).to_be_visible(timeout=40_000)
    expect(page.locator(".face-crop")).to_have_js_property("naturalWidth", 48)
    form = page.locator(".question form.likeliest").get_attribute("id")
    page.get_by_role("button", name=f"It is worth {value}").dblclick()
    expect(page.locator(f'[id="{form}"]')).to_have_count(0)


def test_an_emblem_is_asked_about_once_and_known_after_a_restart_until_it_is_forgotten(screen, tmp_path):
    film = filmer()
    frames = chain(
        film.wait(0.6), film.throw([1, 1, 1, 1, 1]), film.wait(1), film.pick_up(aside_too=True),
        film.wait(0.5), film.throw([1, 1, 1, 1, 1]), film.wait(1.5),
    )  # fmt: skip
    write_video(video := tmp_path / "game.avi", frames, 15, "MJPG")
    with Running("serve", "--data", tmp_path / "data", "--camera", video) as server:
        page = screen(f"{server.url}/games/{(id := server.new_game())}")
        teach(page, 5)
        eventually(lambda: turn_of(server, id)[0])
        assert turn_of(server, id)[1] == [5] * 5
        expect(page.get_by_text(ASKED)).to_have_count(0)

    [photo] = photos_of([1, 1, 1, 1, 1])
    with Running("serve", "--data", tmp_path / "data", "--camera", "none") as server:
        id = server.new_game()
        assert server.call(f"/api/games/{id}/photo", photo)[1]["scored"]
        page = screen(f"{server.url}/camera")
        expect(page.locator(".learned li")).to_have_count(1)
        photograph(page, "learned-faces")
        page.get_by_role("button", name="Forget", exact=True).click()
        expect(page.locator(".learned li")).to_have_count(0)
        assert len(server.call(f"/api/games/{id}/photo", photo)[1]["reading"]["unknown"]) == 5


def test_cosmic_wimpout_s_own_cubes_are_taught_from_a_photo(screen, server):
    first, second = photos_of([2, 2, 2, 2, 2], [2, 2, 2, 2, 4])
    id = server.new_game(rules="wimpout")
    page = screen(f"{server.url}/games/{id}", size=(390, 844))

    def upload(photo):
        page.locator("input[type=file]").first.set_input_files(
            {"name": "a.jpg", "mimeType": "image/jpeg", "buffer": photo}
        )

    upload(first)
    expect(page.get_by_text(ASKED).first).to_be_visible()
    photograph(page, "new-face")
    teach(page, 2)
    assert turn_of(server, id)[1] == [2] * 5
    upload(second)
    teach(page, "Sun")
    assert turn_of(server, id)[1] == [0, 2, 2, 2, 2]
    assert server.call("/api/import", server.call(f"/api/games/{id}/export")[1])[0] == 201
