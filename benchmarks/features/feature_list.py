"""Each feature through the command, Python and HTTP, and its peer. Nothing is imported until it is timed."""

import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from functools import cache, partial
from importlib import import_module
from typing import Any, NamedTuple

from inputs import Job

SMALL_NLI, LARGE_NLI = "cross-encoder/nli-MiniLM2-L6-H768", "FacebookAI/roberta-large-mnli"
CAUSAL, SEQ2SEQ = "distilbert/distilgpt2", "google/flan-t5-small"


class Feature(NamedTuple):
    name: str
    sizes: str
    command: Callable[[Job], list[object]] | None = None
    python: Callable[[Job], object] | None = None
    http: Callable[[Job], Iterable[tuple[str, dict[str, Any]]]] | None = None
    peer: Callable[[Job], object] | None = None


def ours(module: str) -> Any:
    return import_module(f"postulate.{module}")


@cache
def reasoner(archive: object) -> Any:
    return ours("qa").Reasoner.open(archive)


def each(call: Callable[[Any], object], items: Iterable[Any]) -> None:
    for item in items:
        with suppress(ours("common").QueryError):
            call(item)


def texts(job: Job) -> list[str]:
    return [article["text"] for article in job.items("articles")]


def pairs(job: Job) -> list[tuple[str, str]]:
    return [(pair["premise"], pair["hypothesis"]) for pair in job.items("pairs")]


@cache
def stock_model() -> Any:
    # spaCy would import torch, only because Postulate has installed it.
    sys.modules["torch"] = None
    return import_module("spacy").load(ours("pipeline.spacy_parser").locate_model())


def stock_spacy(job: Job) -> None:
    for _ in stock_model().pipe(texts(job), batch_size=16):
        pass


@cache
def component() -> Any:
    nlp = import_module("spacy").blank("en")
    nlp.add_pipe("postulate_triples")
    return nlp


@cache
def cross_encoder(name: str) -> Any:
    return import_module("sentence_transformers").CrossEncoder(name, device="cpu")


def reader(job: Job) -> None:
    peers = ours("datasets.question_peers")
    for question, passages in zip(job.items("questions"), job.items("passages"), strict=True):
        peers.read(peers.as_question(question), passages)


def scoring(method: str, peer: str | None) -> Feature:
    def command(job: Job) -> list[object]:
        one, many = ["entails", *pairs(job)[0]], ["score", job.file("pairs")]
        return [*job.either(one, many), "-b", job.archive, "--method", method]

    return Feature(
        f"score-{method}",
        "1 pair, 500",
        command,
        lambda job: reasoner(job.archive).score(pairs(job), method),
        lambda job: [("score", {"pairs": job.items("pairs"), "method": method})],
        peer and (lambda job: cross_encoder(peer).predict(pairs(job))),
    )


def asking(method: str) -> Feature:
    return Feature(
        f"ask-{method}",
        "1 question, 100",
        lambda job: ["ask", "--file", job.file("questions"), "-b", job.archive, "--method", method],
        lambda job: each(partial(reasoner(job.archive).ask, method=method), job.items("questions")),
        lambda job: [("ask", {"q": text, "method": method}) for text in job.items("questions")],
        reader,
    )


def listing(name: str, usual: int, *, command: bool = True, http: bool = True) -> Feature:
    """The two sizes ask about different relations, so that neither finds the other's work in a cache."""

    def asked(job: Job) -> tuple[str, int]:
        return job.either(("X supports Y", usual), ("X attacks Y", 10 * usual))

    return Feature(
        name,
        f"{usual} results, {10 * usual}",
        (lambda job: [name, asked(job)[0], "--limit", asked(job)[1], "-b", job.archive]) if command else None,
        lambda job: getattr(reasoner(job.archive), name)(*asked(job)),
        (lambda job: [(name, dict(zip(("q", "limit"), asked(job), strict=True)))]) if http else None,
    )


def entity(job: Job) -> dict[str, Any]:
    return {"q": (job.folder / "entity").read_text(encoding="utf-8"), "limit": job.either(20, 200)}


def audit(job: Job) -> object:
    sampling = ours("lm.auditing.sampling").Sampling(margin=job.either(0.3, 0.15))
    asked = ours("lm.questionnaires").from_rules(job.rules, job.archive)
    return ours("lm.auditing.rules").audit_rules(SEQ2SEQ, asked, sampling=sampling)


def repair(job: Job) -> object:
    material = ours("lm.repairing.material").Material.from_rules(
        job.rules, job.archive, size=job.either(50, 500)
    )
    return ours("lm.repairing.repair").repair(SEQ2SEQ, material, job.output())


def generate(job: Job) -> object:
    module = ours("lm.generation")
    return module.generate(job.file("articles"), module.Constraints(words=(8, 10)), module.Choice(limit=5))


_ARTICLES, _BUILDS = "20 articles, 1,000", "builds of 20 articles, 1,000"
_ALL = [
    Feature("help", "of the program, of `build`", lambda job: [*job.either([], ["build"]), "--help"]),
    Feature(
        "info",
        _BUILDS,
        lambda job: ["info", "-b", job.build],
        lambda job: ours("pipeline").Build.open(job.build).counts,
    ),
    # On one core, like the peer.
    Feature(
        "extract",
        _ARTICLES,
        lambda job: ["extract", job.file("articles"), "-o", job.output(), *job.either([], ["--workers", 1])],
        lambda job: ours("pipeline.build").extract(job.file("articles"), id, workers=job.either(None, 1)),
        peer=stock_spacy,
    ),
    Feature("component", _ARTICLES, python=lambda job: list(component().pipe(texts(job)))),
    Feature(
        "build",
        _ARTICLES,
        lambda job: ["build", job.file("articles"), "-o", job.output()],
        lambda job: ours("pipeline.build").build(job.file("articles"), job.output()),
    ),
    scoring("graph", SMALL_NLI),
    scoring("smoothed", SMALL_NLI),
    scoring("verified", LARGE_NLI),
    asking("graph"),
    asking("verified"),
    Feature(
        "lookup",
        "1 statement, 50",
        None,
        lambda job: each(reasoner(job.archive).lookup, job.items("statements")),
        lambda job: [("lookup", {"q": text}) for text in job.items("statements")],
    ),
    listing("consequences", 20),
    listing("premises", 20),
    listing("expand", 20, http=False),
    listing("neighbourhood", 8, command=False),
    Feature(
        "about",
        "20 facts, 200",
        python=lambda job: reasoner(job.archive).about(*entity(job).values()),
        http=lambda job: [("entity", entity(job))],
    ),
    Feature(
        "same-question",
        "1 stored question, 100",
        python=lambda job: reasoner(job.archive).same_question("Who owns Velia?", job.items("questions")),
    ),
    Feature(
        "check",
        _BUILDS,
        lambda job: ["check", job.rules, "-b", job.build],
        lambda job: ours("qa.rules.check").check(job.rules, job.build),
    ),
    Feature(
        "export",
        "the starter's edges over 0.6, all",
        lambda job: ["export", "-o", job.output("edges.csv"), "--min-score", job.either(0.6, 0)],
        lambda job: ours("pipeline").export_graph(
            ours("eg").Graph.starter(), job.output("edges.csv"), min_score=job.either(0.6, 0)
        ),
    ),
    Feature(
        "import",
        "the starter's edges over 0.6, over 0.1",
        lambda job: ["import", job.folder / f"{job.size}-graphs", "-o", job.output()],
        lambda job: ours("pipeline").import_published(job.folder / f"{job.size}-graphs", job.output()),
    ),
    Feature(
        "lm-verify",
        "1 claim, 50",
        lambda job: ["lm", "verify", "--file", job.file("statements"), "-b", job.archive],
        lambda job: ours("lm.verifying").verify("\n".join(job.items("statements")), reasoner(job.archive)),
    ),
    Feature(
        "lm-audit",
        "a margin of 0.3, of 0.15",
        lambda job: [
            *("lm", "audit", SEQ2SEQ, "--rules", job.rules, "-b", job.archive),
            *("--margin", job.either(0.3, 0.15)),
        ],
        audit,
    ),
    Feature(
        "lm-probe",
        "300 facts, 1,000",
        lambda job: ["lm", "probe", CAUSAL, "--facts", job.file("facts")],
        lambda job: ours("lm.probing").study_errors(CAUSAL, ours("lm.probing").read_facts(job.file("facts"))),
    ),
    Feature(
        "lm-repair",
        "50 answers, 500",
        lambda job: [
            *("lm", "repair", SEQ2SEQ, "--rules", job.rules, "-b", job.archive),
            *("-o", job.output(), "--size", job.either(50, 500)),
        ],
        repair,
    ),
    Feature(
        "lm-geometry",
        "300 predicates, 3,000",
        lambda job: ["lm", "geometry", "--predicates", job.either(300, 3000), "--steps", 200],
        lambda job: ours("lm.geometry").learn_geometry(predicates=job.either(300, 3000), steps=200),
    ),
    Feature(
        "lm-generate",
        _ARTICLES,
        lambda job: ["lm", "generate", job.file("articles"), "--words", "8-10", "--limit", 5],
        generate,
    ),
]
FEATURES = {feature.name: feature for feature in _ALL}
