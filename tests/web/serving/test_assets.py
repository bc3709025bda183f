import re

from flask import Flask

from web.serving.assets import add_assets


def test_a_browser_may_keep_a_pages_scripts_and_styles_but_not_the_page(client):
    page = client.get("/")
    files = re.findall(r'(?:href|src)="([^"]*\.(?:css|js|svg))"', page.text)
    assert (len(files) > 5, page.cache_control.no_store) == (True, True)
    for file in files:
        with client.get(file) as response:
            assert (response.status_code, response.cache_control.max_age) == (200, 365 * 24 * 3600)


def test_a_change_to_any_file_gives_them_all_another_address(tmp_path):
    def address():
        add_assets(app := Flask(__name__), tmp_path)
        return app.jinja_env.globals["assets"]

    (tmp_path / "table").mkdir()
    (script := tmp_path / "table" / "entry.js").write_text("one")
    before, again = address(), address()
    script.write_text("two")
    assert before == again != address()
