from web.formats.dice_files import faces_in


def test_an_empty_dice_file_has_no_faces_yet(tmp_path):
    (file := tmp_path / "our.dice").write_text("\n")
    assert faces_in(file) == []
