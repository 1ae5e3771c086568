"""Constrained generation. All the corpora are invented."""

import itertools
import random
from dataclasses import replace

import pytest
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.ttGlyphPen import TTGlyphPen

from postulate.common import InputError
from postulate.lm.generation import (
    PRESETS,
    Checker,
    Choice,
    Constraints,
    Corpus,
    Font,
    Lines,
    NoSolutionError,
    Solutions,
    TooLargeError,
    choose,
    generate,
)
from postulate.lm.generation.checker import break_lines
from postulate.lm.generation.decoder import Decoder
from postulate.lm.generation.search import Search, runs_of
from postulate.lm.models import Gap, LanguageModel
from postulate.qa.constraints.reading import read_constraint

MNREAD = PRESETS["mnread"]
FAMOUS = "They are one of the most famous in the history of the sport"
PETS = """The dog sat on the mat. The cat sat on the bed. My old dog slept on the mat all day.
We saw the cat on the bed. We saw Oslo on the map. The dog slept in the sun."""
CONDITIONS = [
    "starts with B",
    "does not start with C",
    "ends with b",
    "does not end with the word a",
    'contains the words "a a bb"',
    'does not contain the words "bb a"',
    'starts with the words "a bb"',
    'ends with the words "a a"',
    "does not contain the letter d",
    "at least 4 words",
    "does not have exactly 5 words",
]


@pytest.fixture(scope="module")
def model():
    return LanguageModel.open("distilbert/distilgpt2")


def solved(text, order=2, **constraints):
    return Solutions.compile(Corpus.of([text]), Constraints(**constraints), order=order)


def chained(sentences, order, most):
    """Every chain of n-grams from an opening to an end, listed the slow way."""
    grams = set().union(*(runs_of(sentence, order) for sentence in sentences))
    ends = {tuple(sentence[-order:]) for sentence in sentences}
    chains = {tuple(sentence[:order]) for sentence in sentences} & grams
    while chains and len(next(iter(chains))) <= most:
        yield from (" ".join(chain) for chain in chains if chain[-order:] in ends)
        chains = {(*chain, gram[-1]) for chain in chains for gram in grams if chain[1 - order :] == gram[:-1]}


def test_brute_force_finds_the_same_sentences():
    sizes = []
    for seed in range(150):
        chance = random.Random(seed)
        words = ["a", "bb", "cab", "dddd", "i"]
        sentences = [chance.choices(words, [3, 2, 2, 1, 1], k=chance.randint(1, 7)) for _ in range(9)]
        options = {
            "characters": (least := chance.randint(6, 16), least + chance.randint(0, 5)),
            "vocabulary": chance.choice([4, words[:4]]),
            "required": [chance.choice(words)],
            "banned": [chance.choice(words)],
            "where": [read_constraint(text) for text in chance.sample(CONDITIONS, chance.randint(1, 2))],
            "lines": Lines(chance.randint(1, 3), chance.randint(4000, 8000), (0.5, chance.choice([2, 9]))),
        }
        rules = Constraints(
            words=(2, 6), **{name: each for name, each in options.items() if chance.random() < 0.4}
        )
        corpus, order = Corpus.of(["\n".join(map(" ".join, sentences))]), chance.choice([2, 2, 3, 4])
        checker = Checker(corpus, rules)
        expected = sorted(text for text in chained(sentences, order, 6) if not checker.faults(text))
        if not expected:
            with pytest.raises(NoSolutionError):
                Solutions.compile(corpus, rules, order=order)
            continue
        solutions = Solutions.compile(corpus, rules, order=order)
        assert (solutions.count, sorted(solutions)) == (len(expected), expected), seed
        assert not checker.faults(expected[0], order)
        sizes.append(len(expected))
    assert len(sizes) > 60 and max(sizes) > 500


def test_a_sentence_that_breaks_in_several_ways_counts_once():
    solutions = solved("i i i", words=(2, 30), lines=Lines(3, 5000, (0.5, 4)))
    assert list(solutions) and {len(text.split()) for text in solutions} == set(range(9, 19))
    assert solutions.count == 10


def test_the_count_is_exact_beyond_64_bits():
    pairs = "\n".join(map(" ".join, itertools.product("abcdefg", repeat=2)))
    solutions = solved(pairs, words=(40, 40))
    assert solutions.count == 7**40
    assert len(set(solutions.draw(5))) == 5


def test_the_preset_takes_the_published_example_and_checks_each_rule():
    corpus = Corpus.of([f"{FAMOUS}. They met the Swiss in the café."])
    assert list(Solutions.compile(corpus, MNREAD, order=4)) == [FAMOUS]
    assert break_lines(FAMOUS, MNREAD.lines) == [
        "They are one of the",
        "most famous in the",
        "history of the sport",
    ]
    faults = Checker(corpus, MNREAD).faults
    assert faults(FAMOUS, 4) == []
    assert faults(FAMOUS.replace("most famous", "famous most"), 4) == ["n-grams"]
    assert faults(FAMOUS.replace("the most", "most the")) == ["lines"]
    assert "characters" in faults(FAMOUS.removesuffix(" sport"))
    assert "no names (--names)" in faults(FAMOUS.replace("sport", "Swiss"))
    assert "the alphabet (--alphabet)" in faults(FAMOUS.replace("most", "café"))


def test_sentences_start_and_end_where_the_corpus_does_and_cross_no_punctuation():
    text = (
        'Mr. Lind met U.S. envoys there. "We came home," she said. Rain fell (all day) on us. We left early!'
    )
    assert list(solved(text, words=(2, 9))) == ["We left early"]


def test_a_name_is_left_out_even_as_the_first_word():
    text = "Lind came home. We saw Lind. Then I came home. Maria came home. We came home."
    assert set(solved(text, words=(2, 5), names=False)) == {"Then I came home", "We came home"}


@pytest.mark.parametrize(
    ("text", "word", "new"),
    [
        ("Le bébé dort à côté. L’été il dort à Nîmes.", "NÎMES", "Le bébé dort à Nîmes"),
        ("Кот спит на полу. Собака спит на траве.", "траве", "Кот спит на траве"),
        ("राम घर में सोता है। सीता घर में गाती है।", "गाती", "राम घर में गाती है"),
    ],
)
def test_any_language_with_spaces(text, word, new):
    solutions = solved(text, characters=(len(new), len(new)), required=[word])
    assert list(solutions) == [new]
    assert not solutions.corpus.has(new)


def test_text_without_spaces_is_refused():
    with pytest.raises(InputError, match="hardly any spaces"):
        Corpus.of(["今天天气很好。我们去公园散步。"])


def test_only_so_many_words_are_read():
    corpus = Corpus.of([f"This is text {number}." for number in range(50)], most_words=20)
    assert len(corpus.stream) == 20
    assert "first 20 words" in corpus.notes[0]


@pytest.mark.parametrize(
    ("constraints", "cause"),
    [
        ({"characters": (3, 4)}, "length of 3 to 4 characters"),
        ({"characters": (20, 30), "words": (20, 20)}, "length of 20 words"),
        ({"alphabet": "abc", "banned": ["mat"]}, "the alphabet"),
        ({"vocabulary": 2}, "vocabulary of 2 words"),
        ({"vocabulary": 100, "banned": ["THE"]}, "banned words"),
        ({"required": ["dog", "fish"]}, "required word 'fish' is not in the corpus"),
        ({"required": ["oslo"], "names": False}, "'oslo' is ruled out by no names"),
        ({"required": ["map", "mat"], "words": (4, 6)}, r"'mat' \(--require\) removed the \d+"),
        ({"where": [read_constraint("starts with Z")]}, "starts with the letter Z"),
        ({"words": (4, 9), "lines": Lines(2, 900)}, "2 lines of width 900 in Times"),
    ],
)
def test_an_empty_set_names_the_constraint_that_emptied_it(constraints, cause):
    with pytest.raises(NoSolutionError, match=cause):
        solved(PETS, **constraints)


def test_a_diagram_past_the_limit_is_refused():
    with pytest.raises(TooLargeError, match="more than 10 arcs"):
        Solutions.compile(Corpus.of([PETS]), Constraints(), most_arcs=10)


def test_falling_back_does_not_hide_why_there_is_no_sentence():
    rules = Constraints(where=[read_constraint("starts with Z")])
    with pytest.raises(NoSolutionError, match=r"the letter Z.*2-grams the diagram passes"):
        Solutions.compile(Corpus.of([PETS]), rules, most_arcs=110)


def test_a_small_corpus_falls_back_on_shorter_n_grams():
    assert Solutions.compile(Corpus.of([PETS]), Constraints()).order == 2


def test_a_font_file_gives_the_widths_whatever_its_units(tmp_path):
    widths = {".notdef": 0, "space": 250, "a": 500, "b": 1000}
    builder = FontBuilder(1000)
    builder.setupGlyphOrder(list(widths))
    builder.setupCharacterMap({32: "space", 97: "a", 98: "b"})
    builder.setupGlyf({name: TTGlyphPen(None).glyph() for name in widths})
    builder.setupHorizontalMetrics({name: (width, 0) for name, width in widths.items()})
    builder.setupHorizontalHeader()
    builder.save(tmp_path / "two.ttf")
    lines = Lines(1, 3584, (1, 1), Font.open(tmp_path / "two.ttf"))
    assert sorted(solved("a a\na b\nb a\nb b\nc a", words=(2, 2), lines=lines)) == ["a b", "b a"]


@pytest.mark.parametrize("rough", [False, True])
def test_a_token_at_a_time_scores_as_a_whole_text_does(model, rough):
    decoder, texts = Decoder(model, rough=rough), ["The dog sat", "We saw it"]
    first, second, third = zip(*map(model.tokenizer.encode, texts), strict=True)
    totals = decoder.start()[[0, 0], first] + decoder.extend([0, 0], first[::-1])[[1, 0], second]
    totals += decoder.extend([1, 0], second)[[0, 1], third]
    whole = model.log_probabilities([Gap("")] * 2, texts).tolist()
    assert totals == pytest.approx(whole, abs=0.5 if rough else 0.001)


def test_a_small_set_is_given_whole_and_ranked_with_its_copies_marked(model):
    found = generate(Corpus.of([PETS]), Constraints(words=(6, 6)), Choice(limit=50), model=model, order=3)
    texts = [each.text for each in found.sentences]
    assert sorted(texts) == sorted(found.solutions)
    assert [each.perplexity for each in found.sentences] == pytest.approx(
        sorted(model.perplexities(texts)), rel=1e-3
    )
    assert {each.copied for each in found.sentences} == {True, False}
    assert all(each.copied == (each.text in PETS) for each in found.sentences)


def test_the_search_beats_a_uniform_draw(model):
    solutions = solved(PETS, words=(9, 9))
    found = [solutions.text(each.words) for each in Search(solutions, model, 6).run(8)]
    assert len(set(found)) == 8
    assert sum(model.perplexities(found)) < 0.7 * sum(model.perplexities(solutions.draw(8)))


def test_samples_are_new_unlike_each_other_and_repeatable(model):
    solutions, choice = solved(PETS, words=(5, 6)), Choice(3, new=True, most_shared=3, candidates=10, seed=1)
    drawn = choose(solutions, model, choice)
    assert drawn == choose(solutions, model, choice) != choose(solutions, model, replace(choice, seed=2))
    assert len(drawn) > 1 and not any(each.text in PETS for each in drawn)
    for one, other in itertools.combinations(drawn, 2):
        assert not runs_of(one.text.split(), 4) & runs_of(other.text.split(), 4)


def test_the_checker_stops_a_sentence_that_the_diagram_should_not_hold(model):
    solutions = replace(solved(PETS, words=(4, 4)), constraints=Constraints(words=(5, 5)))
    with pytest.raises(RuntimeError, match="breaks: words"):
        choose(solutions, model, Choice(1, candidates=1))
