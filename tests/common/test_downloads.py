"""Downloads, against a server that the tests run on loopback."""

import asyncio
import hashlib
import io
import json
import subprocess
import sys
import tarfile

import pytest

from postulate.common import DownloadError
from postulate.common.downloads import conda_package, fetch

pytestmark = pytest.mark.usefixtures("empty_cache")

CONTENT = b"an invented table\n" * 20_000
SHA256 = hashlib.sha256(CONTENT).hexdigest()


def leftovers(folder):
    return [path.name for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"]


@pytest.fixture
def url(server):
    server.files["/table.txt"] = CONTENT
    return f"{server.url}/table.txt"


def test_a_file_is_downloaded_once_and_only_logged(server, url, empty_cache, capsys, caplog):
    caplog.set_level("INFO", "postulate")
    assert fetch(url, SHA256, "sets/table.txt") == empty_cache / "sets/table.txt"
    assert fetch(url, SHA256, "sets/table.txt").read_bytes() == CONTENT
    assert caplog.messages == ["Downloading table.txt"]
    assert capsys.readouterr() == ("", "")
    assert server.requests == ["/table.txt"]


def test_a_damaged_file_is_downloaded_again(url):
    fetch(url, SHA256, "table.txt").write_bytes(CONTENT[:100])
    assert fetch(url, SHA256, "table.txt").read_bytes() == CONTENT


def test_the_wrong_content_is_not_kept(server, url, empty_cache):
    server.files["/table.txt"] = b"<html>Please sign in</html>"
    with pytest.raises(DownloadError, match="SHA-256"):
        fetch(url, SHA256, "table.txt")
    assert leftovers(empty_cache) == []


def test_a_broken_transfer_is_not_kept(server, url, empty_cache):
    server.cut_after = 100_000
    with pytest.raises(DownloadError, match="connection"):
        fetch(url, SHA256, "table.txt")
    assert leftovers(empty_cache) == []


def test_a_missing_file_gives_the_status(server):
    with pytest.raises(DownloadError, match="404"):
        fetch(f"{server.url}/absent", SHA256, "table.txt")


def test_offline_the_error_says_what_to_do(server, url):
    server.cut_after = 0
    with pytest.raises(DownloadError, match=r"postulate download.*POSTULATE_HOME"):
        fetch(url, SHA256, "table.txt")


def test_a_cache_that_cannot_be_written_is_named(url, empty_cache):
    empty_cache.write_text("a file in the cache's place")
    with pytest.raises(DownloadError, match=r"Cannot write.*POSTULATE_HOME"):
        fetch(url, SHA256, "sets/table.txt")


def test_processes_that_start_together_share_one_download(server, url):
    server.delay = 0.5
    script = (
        "import sys; from postulate.common.downloads import fetch;"
        "print(fetch(*sys.argv[1:], 'table.txt').stat().st_size)"
    )
    command = [sys.executable, "-c", script, url, SHA256]
    processes = [subprocess.Popen(command, stdout=subprocess.PIPE) for _ in range(4)]
    assert [int(process.communicate()[0]) for process in processes] == [len(CONTENT)] * 4
    assert server.requests == ["/table.txt"]


@pytest.fixture
def channel(server):
    """A conda channel with two builds of one package."""
    packages = {}
    for build in (1, 0):
        archive = io.BytesIO()
        with tarfile.open(fileobj=archive, mode="w:bz2") as tar:
            member = tarfile.TarInfo("share/build.txt")
            member.size = 1
            tar.addfile(member, io.BytesIO(str(build).encode()))
        name = f"toy-model-1.0-{build}.tar.bz2"
        server.files[f"/channel/noarch/{name}"] = archive.getvalue()
        packages[name] = {
            "name": "toy-model",
            "version": "1.0",
            "build": str(build),
            "build_number": build,
            "depends": ["python"],
            "subdir": "noarch",
            "sha256": hashlib.sha256(archive.getvalue()).hexdigest(),
        }
    index = {"info": {"subdir": "noarch"}, "packages": packages}
    server.files["/channel/noarch/repodata.json"] = json.dumps(index).encode()
    return f"{server.url}/channel"


def test_the_latest_build_of_a_package_is_unpacked_and_then_needs_no_network(server, channel, empty_cache):
    folder = conda_package("toy-model", "1.0", channel=channel)
    assert folder.parent == empty_cache / "models"
    assert (folder / "share/build.txt").read_text() == "1"
    assert leftovers(empty_cache) == ["build.txt"]
    server.requests.clear()
    assert conda_package("toy-model", "1.0", channel=channel) == folder
    assert server.requests == []


def test_a_package_downloads_inside_an_event_loop_as_in_a_notebook(channel):
    async def cell():
        return conda_package("toy-model", "1.0", channel=channel)

    assert (asyncio.run(cell()) / "share/build.txt").is_file()


def test_a_package_that_differs_from_the_index_is_not_unpacked(server, channel, empty_cache):
    server.files["/channel/noarch/toy-model-1.0-1.tar.bz2"] += b"\0"
    with pytest.raises(DownloadError, match="SHA-256"):
        conda_package("toy-model", "1.0", channel=channel)
    assert leftovers(empty_cache) == []


@pytest.mark.parametrize(
    ("name", "version"), [("toy-model", "2.0"), ("other", "1.0"), ("no such [name", "1.0")]
)
def test_an_unknown_package_is_named(channel, name, version):
    with pytest.raises(DownloadError, match=f"has no package .* {version}"):
        conda_package(name, version, channel=channel)


def test_an_unreachable_channel_says_what_to_do(server, channel):
    server.cut_after = 0
    with pytest.raises(DownloadError, match=r"toy-model 1\.0 is not in the cache.*postulate download"):
        conda_package("toy-model", "1.0", channel=channel)
