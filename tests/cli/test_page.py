"""The served page in a real browser, and its API over real sockets. The articles are invented."""

import json
import os
import re
import shutil
import signal
import socket
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from urllib.parse import urlencode

import pytest
import requests
import uvicorn
from playwright.sync_api import expect, sync_playwright

from postulate.cli.page.app import create_app
from postulate.cli.page.suggestions import suggestions_of
from postulate.pipeline.build import build
from postulate.qa import Reasoner

MARKUP = "<img src=x onerror=document.title=1>"
ENGLISH = [
    {"text": "Norcap bought Velia in 2016. Ada Lind founded Norcap."},
    {"text": "Kestrel acquired Dovetail in 2019."},
    {"text": "Kestrel did not acquire Dovetail in 2019."},
    {"text": "In the rain 🌧, Redhill thrashed Ashford."},
    {"text": "Calder sued Tormund, and wrote <script>alert(1)</script> on its door.", "source": MARKUP},
]
CHINESE = [{"text": "华星公司收购了蓝海公司。李明访问了上海。"}]
HALF_A_CHARACTER = {"premise": ["A\ud800", "bought", "B"], "hypothesis": ["A\ud800", "owns", "B"]}
COMMAND = [sys.executable, "-m", "postulate.cli", "serve"]


@contextmanager
def serving(*options):
    with subprocess.Popen([*COMMAND, "--port", "0", *options], stderr=subprocess.PIPE, text=True) as server:
        try:
            yield re.search(r"http://127\.0\.0\.1:\d+", server.stderr.readline())[0]
        finally:
            server.send_signal(signal.SIGINT)
        assert "Traceback" not in server.stderr.read()
        assert server.wait() == 130


def built(folder, articles, **options):
    lines = (json.dumps({"id": f"a{number}", **each}) for number, each in enumerate(articles))
    (folder / "articles.jsonl").write_text("\n".join(lines))
    return str(build([folder / "articles.jsonl"], folder / "build", **options).path)


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with serving("-b", built(tmp_path_factory.mktemp("page"), ENGLISH)) as address:
        yield address


@pytest.fixture(scope="module")
def browser():
    path = os.environ.get("POSTULATE_BROWSER") or shutil.which("chromium") or shutil.which("google-chrome")
    if not path and not os.environ.get("CI"):
        pytest.skip("Install Chromium, or name a browser like it in POSTULATE_BROWSER.")
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-background-networking"])


@pytest.fixture
def page(browser):
    page, faults, asked = browser.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda request: asked.append(request.url))
    yield page
    page.close()
    assert faults == [] and all(url.startswith("http://127.0.0.1:") for url in asked)


def call(site, path, verb="GET", headers=None, body=None, timeout=300, **values):
    with requests.Session() as session:
        session.trust_env = False
        return session.request(verb, site + path, params=values, headers=headers, json=body, timeout=timeout)


def test_a_question_is_asked_by_keyboard_and_has_an_address(page, site):
    page.goto(site)
    expect(page.get_by_label("Question")).to_be_focused()
    page.keyboard.type("Who owns Velia?")
    page.keyboard.press("Enter")
    expect(page.locator("article h3")).to_have_text(["Norcap"])
    expect(page.locator("mark")).to_have_text(["Norcap", "Velia"])
    expect(page.locator("article li").first).to_contain_text("entails")
    shared = page.url
    for _ in range(3):
        page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    expect(page.locator("article h3")).to_contain_text(["Ada Lind founded Norcap."])
    page.go_back()
    assert page.url == shared
    page.reload()
    expect(page.locator("article h3")).to_have_text(["Norcap"])


def test_a_suggested_question_has_an_answer(page, site):
    page.goto(site)
    page.locator("#result a").first.click()
    expect(page.locator("#status")).to_contain_text("1 answer")


def test_a_suggestion_is_grammatical(tmp_path):
    texts = ["Redhill knocked Ashford out.", "Redhill have signed Bo Lind.", "Norcap bought Velia."]
    reasoner = Reasoner.open(built(tmp_path, [{"text": text} for text in texts]), method="exact")
    assert suggestions_of(reasoner).questions == ["Who bought Velia?"]


def test_marks_count_characters_as_the_browser_shows_them(page, site):
    page.goto(f"{site}/?q=Who+thrashed+Ashford")
    expect(page.locator("mark")).to_have_text(["Redhill", "Ashford"])


def test_a_pair_is_tested_both_ways(page, site):
    page.goto(f"{site}/pair?premise=X+thrashed+Y&hypothesis=X+played+against+Y")
    expect(page.locator("article h3")).to_have_text(["Follows", "Does not follow"])


@pytest.mark.parametrize("width", [320, 1000])
def test_the_graph_is_walked_with_the_general_above(page, site, width):
    page.set_viewport_size({"width": width, "height": 700})
    page.goto(f"{site}/graph?q=defeat&method=graph")
    centre = page.locator("[data-centre]")
    expect(centre).to_have_text("X defeats Y")
    around = call(site, "/api/neighbourhood", q="defeat", method="graph").json()["neighbourhood"]
    above, below = (
        page.locator(f'[data-statement="{around[side][0]["text"]}"]') for side in ("general", "specific")
    )
    assert above.bounding_box()["y"] < centre.bounding_box()["y"] < below.bounding_box()["y"]
    assert any(each["shared"] for each in around["general"] + around["specific"])
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    above.locator("..").focus()
    page.keyboard.press("Enter")
    expect(page.get_by_label("Predicate")).to_have_value(around["general"][0]["text"])
    expect(page.locator("#status")).to_contain_text("graph")


def test_the_graph_does_not_inherit_a_method_that_it_cannot_use(page, site):
    page.goto(f"{site}/pair?method=exact")
    page.get_by_role("link", name="Graph").click()
    with page.expect_request("**/api/neighbourhood*") as asked:
        page.route("**/api/neighbourhood*", lambda route: route.abort())
        page.locator("#result a").first.click()
    assert "method=verified" in asked.value.url
    expect(page.get_by_label("Method")).to_have_value("verified")


def test_going_back_and_forward_does_not_ask_again(page, site):
    page.goto(f"{site}/?q=Who+founded+Norcap")
    page.get_by_role("link", name="Ada Lind").click()
    expect(page.locator("#status")).to_have_text("Ada Lind: 1 mention in facts")
    page.route("**/api/*", lambda route: route.abort())
    page.go_back()
    expect(page.locator("article h3")).to_have_text(["Ada Lind"])
    page.go_forward()
    expect(page.locator("#status")).to_contain_text("1 mention")
    page.get_by_role("button").click()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")


def test_an_entity_shows_what_is_disputed(page, site):
    page.goto(f"{site}/entity?q=kestrel")
    expect(page.locator("article h3")).to_have_text(["Kestrel acquired Dovetail in 2019."])
    expect(page.locator("figure.against")).to_contain_text("did not acquire")


def test_text_stays_text(page, site):
    page.goto(f"{site}/?q=Who+sued+Tormund")
    expect(page.locator("blockquote")).to_contain_text("<script>alert(1)</script>")
    expect(page.locator("figcaption")).to_contain_text(MARKUP)
    page.goto(f"{site}/entity?{urlencode({'q': MARKUP})}")
    expect(page.locator("#status")).to_contain_text(MARKUP)
    assert page.locator("img").count() == 0


def test_silence_errors_and_waiting_are_shown(page, site):
    page.goto(f"{site}/?q=Who+bought+Norcap")
    expect(page.locator("h2").first).to_have_text("The articles do not tell")
    page.goto(f"{site}/?q=bananas")
    expect(page.get_by_role("alert")).to_contain_text("was not understood")
    held = []
    page.route("**/api/ask*", lambda route: held.append(route))
    with page.expect_request("**/api/ask*"):
        page.get_by_role("button").click()
    expect(page.locator("#status")).to_have_class("busy")
    held[0].abort()
    expect(page.get_by_role("alert")).to_contain_text("does not answer")


def test_a_chinese_build_gets_a_chinese_page(page, tmp_path):
    with serving("-b", built(tmp_path, CHINESE, lang="zh")) as address:
        page.goto(address)
        page.get_by_label("问题").fill("谁收购了蓝海公司？")
        page.keyboard.press("Enter")
        expect(page.locator("mark")).to_have_text(["华星公司", "蓝海公司"])
        page.get_by_role("link", name="English").click()
        expect(page.locator("#status")).to_contain_text("1 answer")


def test_twenty_clients_get_what_one_does(site):
    requests_ = [
        ("/api/ask", {"q": "Who founded Norcap?"}),
        ("/api/ask", {"q": "Did Kestrel acquire Dovetail?"}),
        ("/api/lookup", {"q": "Norcap owns Velia"}),
        ("/api/entails", {"premise": "X bought Y", "hypothesis": "X owns Y"}),
        ("/api/premises", {"q": "X owns Y", "method": "graph"}),
        ("/api/entity", {"q": "Norcap"}),
    ]

    def client(first):
        replies = {
            path + str(values): call(site, path, **values)
            for path, values in requests_[first % 6 :] + requests_
        }
        assert all(reply.ok for reply in replies.values())
        return {name: reply.json() for name, reply in replies.items()}

    with ThreadPoolExecutor(20) as clients:
        together = list(clients.map(client, range(20)))
    assert together == [client(0)] * 20


def test_pairs_are_scored_in_order(site):
    pairs = [
        {"premise": ["A", "bought", "B"], "hypothesis": "B was bought by A"},
        {"premise": "", "hypothesis": ""},
    ]
    results = call(site, "/api/score", "POST", body={"pairs": pairs * 151, "method": "exact"}).json()
    assert [(each["entails"], bool(each["error"])) for each in results] == [
        (True, False),
        (False, True),
    ] * 151


def test_a_query_whose_client_has_left_is_dropped(monkeypatch):
    reasoner, go_on, asked = Reasoner.open(method="graph"), threading.Event(), []
    # The server's first work is a call of `entails`, so this holds up the queue.
    monkeypatch.setattr(reasoner, "entails", lambda *_: go_on.wait(60))
    monkeypatch.setattr(reasoner, "premises", lambda query, *_: asked.append(query) or [])
    server = uvicorn.Server(uvicorn.Config(create_app(reasoner), log_config=None))
    with socket.create_server(("127.0.0.1", 0)) as listener, ThreadPoolExecutor(1) as thread:
        address = f"http://127.0.0.1:{listener.getsockname()[1]}"
        thread.submit(server.run, [listener])
        try:
            call(address, "/api/info")
            with pytest.raises(requests.Timeout):
                call(address, "/api/premises", timeout=0.3, q="left")
            for _ in range(3):  # each lets the server's loop catch up
                call(address, "/api/info")
            go_on.set()
            assert call(address, "/api/premises", q="stayed").ok
        finally:
            go_on.set()
            server.should_exit = True
    assert asked == ["stayed"]


@pytest.mark.parametrize(
    ("status", "path", "body", "advice"),
    [
        (404, "/api/answer", {}, "openapi.json"),
        (405, "/api/ask", {}, "openapi.json"),
        (422, "/api/score", {"pairs": [["X bought Y", "X owns Y"]]}, '"premise"'),
        (400, "/api/score", {"pairs": [HALF_A_CHARACTER]}, "whole characters"),
    ],
)
def test_an_error_gives_the_next_step(site, status, path, body, advice):
    reply = call(site, path, "POST", body=body)
    assert reply.status_code == status and advice in reply.json()["error"]


@pytest.mark.parametrize(
    ("status", "path", "options"),
    [
        (400, "/api/info", {"headers": {"Host": "news.example"}}),
        (400, "/", {"headers": {"Host": "127.0.0.1.news.example"}}),
        (403, "/api/info", {"headers": {"Sec-Fetch-Site": "cross-site"}}),
        (413, "/api/score", {"verb": "POST", "body": {"pairs": ["x" * (1 << 20)]}}),
        (422, "/api/ask", {"q": "x" * 2001}),
        (422, "/api/ask", {}),
        (400, "/api/ask", {"q": "Who bought Velia?", "where": "glows"}),
        (404, "/docs", {}),
    ],
)
def test_what_it_refuses(site, status, path, options):
    assert call(site, path, **options).status_code == status


def test_every_route_is_documented(site, pytestconfig):
    manual = (pytestconfig.rootpath / "docs/page.md").read_text(encoding="utf-8")
    paths = call(site, "/api/openapi.json").json()["paths"]
    assert paths and [path for path in paths if path not in manual] == []


def test_a_port_in_use_is_named():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        done = subprocess.run(
            [*COMMAND, "--port", str(taken.getsockname()[1])], capture_output=True, text=True
        )
    assert done.returncode == 1 and "Give another with --port" in done.stderr
