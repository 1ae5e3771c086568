"""Fixtures for all folders. Tests have a cache of their own, which shares only models with the user's."""

import json
import tempfile
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest
from hypothesis import settings

from postulate.common import cache_home

settings.register_profile("repeatable", derandomize=True, deadline=None, database=None)
settings.load_profile("repeatable")


def pytest_configure(config):
    # A hook, not a fixture, so that it also covers whatever a test module does when it is imported.
    models = cache_home().absolute() / "models"
    models.mkdir(parents=True, exist_ok=True)
    home = tempfile.TemporaryDirectory(prefix="postulate-tests-")
    config.add_cleanup(home.cleanup)
    Path(home.name, "models").symlink_to(models, target_is_directory=True)
    environment = pytest.MonkeyPatch()
    config.add_cleanup(environment.undo)
    environment.setenv("POSTULATE_HOME", home.name)


@pytest.fixture
def empty_cache(tmp_path, monkeypatch):
    """A cache with nothing in it, not even the models."""
    home = tmp_path / "empty-cache"
    monkeypatch.setenv("POSTULATE_HOME", str(home))
    return home


@pytest.fixture
def fresh_cache(tmp_path, monkeypatch):
    """A cache with the models and no parses."""
    home = tmp_path / "fresh-cache"
    home.mkdir()
    (home / "models").symlink_to(cache_home() / "models", target_is_directory=True)
    monkeypatch.setenv("POSTULATE_HOME", str(home))
    return home


class _FileHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests.append(self.path)
        time.sleep(server.delay)
        if server.cut_after == 0:
            return
        if self.path not in server.files:
            self.send_error(404)
            return
        self.send_response(200)
        self.send_header("Content-Length", str(len(server.files[self.path])))
        self.end_headers()
        if self.command == "GET":
            self.wfile.write(server.files[self.path][: server.cut_after])

    def do_HEAD(self):
        self.do_GET()

    def log_message(self, *_):
        pass


@pytest.fixture
def server(monkeypatch):
    """A web server on loopback at `.url`, which serves `.files` by path and records `.requests`.

    It waits `.delay` seconds, and hangs up after `.cut_after` bytes of a file, or at once if that is 0.
    """
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    monkeypatch.setenv("NO_PROXY", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), _FileHandler) as server:
        server.url = f"http://127.0.0.1:{server.server_port}"
        server.files, server.requests, server.delay, server.cut_after = {}, [], 0, None
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


# Invented rows in the layout of each benchmark: premise, hypothesis, label.
_ROWS = [
    ("Ada Lind|bought|Norcap", "Ada Lind|owns|Norcap", "directional_entailment"),
    ("Ada Lind|owns|Norcap", "Ada Lind|bought|Norcap", "directional_non-entailment"),
    ("Tormund|was conquered by|Velia", "Velia|conquered|Tormund", "paraphrase"),
    ("Bo Quist|voted for|the plan", "Bo Quist|voted against|the plan", "antonym"),
    ("Bo Quist|flew directly to|Oslo", "Bo Quist|visited|Oslo", "directional_entailment"),
    ("Bo Quist|visited|Oslo", "Bo Quist|flew directly to|Oslo", "directional_non-entailment"),
]
_RELATIONS = {
    "bought": "(buy.1,buy.2)",
    "owns": "(own.1,own.2)",
    "was conquered by": "(conquer.1,conquer.2)",
    "conquered": "(conquer.1,conquer.2)",
    "voted for": "(vote.1,vote.for.2)",
    "voted against": "(vote.1,vote.against.2)",
    "flew directly to": "(fly.1,fly.to.2)",
}


@pytest.fixture
def benchmark_copy(tmp_path):
    """A folder for --data with invented files. Both splits hold the same rows; "visited" has no parse."""

    def write(name, rows):
        path = tmp_path / "benchmarks" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join("\t".join(row) + "\n" for row in rows), encoding="utf-8")

    def parsed(side):
        relation = _RELATIONS.get(side.split("|")[1])
        return f"{relation} ada::person norcap::organization" if relation else ""

    spellings = {
        ".txt": lambda side: side.lower().replace("|", ", "),
        "_s.txt": lambda side: side.replace("|", ","),
        "_rels.txt": parsed,
    }
    for split in ("dev", "test"):
        write(f"ant/ant_{split}.txt", [[cell.replace("|", ", ") for cell in row] for row in _ROWS])
        for stem, kept in ((split, ""), (f"{split}_dir", "directional")):
            for ending, spell in spellings.items():
                rows = [
                    (
                        spell(hypothesis),
                        spell(premise),
                        str(label in ("directional_entailment", "paraphrase")),
                    )
                    for premise, hypothesis, label in _ROWS
                    if label.startswith(kept)
                ]
                write(f"levy-holt/{stem}/{stem}{ending}", rows)
    return tmp_path / "benchmarks"


# Invented facts: subject, answer, evidence.
_GOOGLE_RE = {
    "place_of_birth": [
        ("Ada Lind", "Oslo", "Ada Lind was born in Oslo. She writes novels."),
        ("Bo Quist", "Bergen", "Bo Quist was born in Bergen.\nLater, Quist taught music."),
        ("Cleo Varga", "Malmo", "Cleo Varga (born 1971 in Malmo) is a painter. Varga likes boats."),
        ("Dag Moen", "Turku", "Dag Moen (born 1980 in Turku) is a chemist. Moen studies salt."),
        ("Gus Rehn", "Tartu", "Gus Rehn was born in Tartu. Rehn sold maps."),
        ("Hedda Blom", "Ghent", "Hedda Blom was born in Ghent. Blom built organs."),
    ],
    "place_of_death": [
        ("Eli Strand", "Riga", "Eli Strand was a poet. Strand died in Riga."),
        ("Fia Holm", "Lyon", "Fia Holm was a judge. She died in Lyon in 1950."),
        ("Ivo Kall", "Porto", "Ivo Kall died in Porto. Kall kept bees."),
        ("Jon Aker", "Graz", "Jon Aker died in Graz. Aker made clocks."),
    ],
    "date_of_birth": [
        ("Kai Berg", "1962", "Kai Berg (born 4 May 1962) is a rower. Berg coaches children."),
        ("Liv Sand", "1975", "Liv Sand (born 1975) is a pilot. Sand flies gliders."),
        ("Mia Falk", "1990", "Mia Falk (born 1990) is a singer. Falk tours often."),
        ("Nils Roos", "1984", "Nils Roos (born 1984) is a baker. Roos sells rye bread."),
    ],
}
_T_REX = {
    ("P108", "[X] works for [Y] ."): [
        (name, "Norcap", f"{name} works for [MASK].")
        for name in ("Ada Lind", "Bo Quist", "Kai Berg", "Mia Falk")
    ],
    ("P176", "[X] is produced by [Y] ."): [
        (name, "Velia", f"The {name} is a car from [MASK].") for name in ("Tern", "Skua", "Petrel", "Fulmar")
    ],
}
# An id, the sentence, and a question with the places of its answer by the writer and by two validators.
_QAMR = [
    ("7:10:0", "The mayor did n't sell the `` old mill '' .", "Who did not sell the mill?", "0 1", "1", "1"),
    ("7:2:1", "Norcap bought a farm -LRB- Tormund 's last -RRB- .", "What did Norcap buy?", "3", "2 3", "3"),
    ("7:2:0", "Ada Lind visited the harbour on Monday .", "Which port did Lind visit?", "4", "4", "3 4"),
    ("8:0:0", "Velia sells copper .", "What does Velia sell?", "2", "2", "2"),
    ("9:0:0", "Bo Quist painted the ceiling .", "Who painted the ceiling?", "0 1", "1", "1"),
    ("12:0:0", "Eli Strand repaired the bridge .", "Which structure did Strand repair?", "4", "4", "4"),
]


@pytest.fixture(scope="session")
def question_copy(tmp_path_factory):
    """A folder for --data with invented files in the layouts of LAMA and QAMR."""
    from postulate.datasets.catalogue import sources

    root = tmp_path_factory.mktemp("questions")
    files = {f"lama/{name}": [] for name in sources()["lama"].sha256}
    for relation, facts in _GOOGLE_RE.items():
        files[f"lama/Google_RE/{relation}_test.jsonl"] = [
            {
                "sub_label": name,
                "obj_label": gold,
                "evidences": [{"snippet": text}],
                "masked_sentences": ["No."],
            }
            for name, gold, text in facts
        ]
    for (relation, template), facts in _T_REX.items():
        files["lama/relations.jsonl"].append({"relation": relation, "template": template})
        files[f"lama/TREx/{relation}.jsonl"] = [
            {"sub_label": name, "obj_label": gold, "predicate_id": relation}
            | {"evidences": [{"masked_sentence": text, "obj_surface": f"{gold} Ltd"}] * 2}
            for name, gold, text in facts
        ]
    lines = {name: list(map(json.dumps, rows)) for name, rows in files.items()}
    lines["qamr/wiki-sentences-dev.tsv"] = [f"Wiki1k:wikinews:{row[0]}\t{row[1]}" for row in _QAMR]
    lines["qamr/filtered/dev.tsv"] = [
        f"Wiki1k:wikinews:{key}\t0\t1\t0\t0\t{question}\t{written}\t2:{first}\t3:{second}"
        for key, _, question, written, first, second in _QAMR
    ]
    for name, rows in lines.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text("".join(f"{row}\n" for row in rows), encoding="utf-8")
    return root
