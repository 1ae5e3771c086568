import pytest

from postulate.common import InputError
from postulate.lm.saving import drafted, new_folder, require_vacant
from postulate.pipeline.manifest import MANIFEST, manifest_text


def test_a_folder_appears_whole_or_not_at_all(tmp_path):
    with (
        pytest.raises(InputError, match="cannot be written: No space"),
        new_folder(tmp_path / "new") as draft,
    ):
        (draft / "half").touch()
        raise OSError(28, "No space left on device")
    assert not any(tmp_path.iterdir())
    (tmp_path / "new").mkdir()
    with new_folder(tmp_path / "new") as draft:
        (draft / "whole").touch()
    assert [each.name for each in tmp_path.rglob("*")] == ["new", "whole"]


def test_what_arrives_in_the_meantime_is_kept(tmp_path):
    with pytest.raises(InputError, match="cannot be written"), new_folder(tmp_path / "new"):
        (tmp_path / "new").mkdir()
        (tmp_path / "new" / "notes").touch()
    assert (tmp_path / "new" / "notes").exists()


def test_a_link_is_written_through(tmp_path):
    (tmp_path / "link").symlink_to(tmp_path / "file")
    with drafted(tmp_path / "link") as draft:
        draft.write_text("new")
    assert (tmp_path / "link").is_symlink()
    assert (tmp_path / "file").read_text() == "new"


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (".", "current folder"),
        ("..", "never replaced"),
        ("../file", "never replaced"),
        ("../file/new", "not a folder that you can write to"),
        ("../build/new", "in a build"),
        ("n" * 300, "cannot be written"),
    ],
)
def test_a_place_is_refused_before_the_work(tmp_path, monkeypatch, name, cause):
    for folder in ("here", "build"):
        (tmp_path / folder).mkdir()
    (tmp_path / "file").touch()
    (tmp_path / "build" / MANIFEST).write_text(manifest_text({"files": {}}))
    monkeypatch.chdir(tmp_path / "here")
    with pytest.raises(InputError, match=cause):
        require_vacant(name)
