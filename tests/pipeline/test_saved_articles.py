"""Articles that were saved one by one, from a browser or an editor. All are invented."""

import pytest

from postulate.common import InputError
from postulate.pipeline import ReadOptions
from postulate.pipeline.inputs import find_files
from postulate.pipeline.reading import read_file

BODY = "Velia beat Tormund on Sunday.\n"


def article_in(path, content, **options):
    path.write_text(content, encoding="utf-8-sig", newline="\r\n")
    (found,) = read_file(find_files(path).files[0], ReadOptions(**options))
    return found.article


@pytest.mark.parametrize(
    ("name", "content", "date"),
    [
        ("a.txt", f"Cup final\nBy Ada Lind\n5 March 2024\n\n{BODY}", "2024-03-05"),
        ("a.txt", f"Cup final\n\nPublished: March 5, 2024\n{BODY}", "2024-03-05"),
        ("a.txt", f"Posted on Tuesday, 5th March 2024 at 10:30\n{BODY}", "2024-03-05"),
        ("a.txt", f"Cup final\nBy Ada Lind | 15/03/2024\n{BODY}", "2024-03-15"),
        ("a.txt", "决赛\n发布时间：2024年3月5日 10:30\n甲队获胜。\n", "2024-03-05"),
        ("2024-03-05 final.txt", BODY, "2024-03-05"),
        ("2024-06-01 final.txt", f"5 March 2024\n{BODY}", "2024-03-05"),
        ("a.txt", f"Final moved to 01/02/2024\n{BODY}", None),
        ("a.txt", f"The great flood - 5 March 1953\n{BODY}", None),
        ("a.txt", f"{BODY}5 March 2024\nThe replay\n", None),
        ("a.txt", f"Cup final\n6-4-12\nMarch 2024\n{BODY}", None),
        ("a.txt", "2024年3月5日甲队获胜\n乙队落败。\n", None),
        ("2024-77-05.txt", BODY, None),
    ],
)
def test_a_text_file_is_dated_by_its_header_or_its_name(tmp_path, name, content, date):
    article = article_in(tmp_path / name, content)
    assert (article.date, article.text) == (date, content.strip())


def test_the_order_of_day_and_month_in_a_header_is_not_guessed(tmp_path):
    content = f"Cup final\n01/02/2024\n{BODY}"
    with pytest.raises(InputError, match="--date-order"):
        article_in(tmp_path / "a.txt", content)
    assert article_in(tmp_path / "a.txt", content, date_order="mdy").date == "2024-01-02"


def test_a_newspaper_is_a_source(tmp_path):
    assert article_in(tmp_path / "a.csv", f"Newspaper;Text\nPost;{BODY}").source == "Post"


def test_the_folder_beside_a_saved_page_is_passed_over(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    page, frame, other = "Cup v. 2.html", "Cup v. 2_files/ad.html", "court_files/a.txt"
    for name in (page, frame, other):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text(BODY)
    for inputs in ("*", [page, "Cup v. 2_files", "court_files"]):
        listing = find_files(inputs)
        assert [file.name for file in listing.files] == [page, other]
        assert listing.ignored == {frame: "part of a saved page"}
    assert [file.name for file in find_files("Cup v. 2_files").files] == [frame]
    assert [file.name for file in find_files([page, frame]).files] == [page, frame]


@pytest.mark.parametrize(
    ("name", "advice"),
    [("a.XLSX", "CSV UTF-8"), ("a.pdf", "plain text"), ("a.tar.gz", "Unpack"), ("a.dat", "--format")],
)
def test_a_file_that_is_not_read_gets_advice_for_its_kind(tmp_path, name, advice):
    (tmp_path / name).touch()
    for given in (tmp_path / name, tmp_path):
        with pytest.raises(InputError, match=advice):
            find_files(given)
