import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postulate.common import InputError
from postulate.pipeline.statements.claims import Argument, Claim
from postulate.qa.rules.check import check
from postulate.qa.rules.file import MOST_BYTES, MOST_RULES, parse_rules, read_rules
from postulate.qa.rules.model import IS, Atom, X, Y
from postulate.qa.rules.rivals import are_rivals, value_of
from postulate.qa.rules.syntax import EXAMPLES

OWN, BORN = "(own.1,own.2)", "(bear.2,bear.in.2)"


def meaning(rules):
    return [rule._replace(line=0, text="") for rule in rules]


def test_the_example_of_each_kind_is_of_that_kind(parse):
    assert [rule.kind for rule in parse(*EXAMPLES.values())] == list(EXAMPLES)


@pytest.mark.parametrize(
    ("line", "same"),
    [
        ("functional: X was born in Y", "Functional : x was born in only one y."),
        ("functional: one X owns Y", "functional: Y is owned by X"),
        ("inverse: X owns Y, X belongs to Y", "inverse: X owns Y; Y belongs to X"),
        ("X bought Y implies X owns Y", "implies: “X bought Y”, “Y is owned by X”"),
        ("X bought Y implies X owns Y", "X does not own Y implies that X didn’t buy Y"),
        ("X supports Y excludes X opposes Y", "X supports Y implies X does not oppose Y"),
        ("dog is a mammal", "All dogs are mammals."),
        ("dog is a mammal", "is-a: A Dog is a kind of Mammal"),
        ("disjoint: person, company", "DISJOINT: PERSON AND COMPANY"),
        ("disjoint: dog, cat, fish", "disjoint: dog, cat and fish"),
        ("dog is a mammal", "1. dog is-a mammal"),
        ("symmetric: X met Y", "\ufeff- symmetric:\u200b X met Y"),
        ("X is a [bed and breakfast] implies X is a hotel", "X is a bed_and_breakfast implies X is a hotel"),
        ("types: person owns football_club", "types: a football_club is owned by a person"),
        ("X is a dog implies X has a tail", "X is a dog implies X has a [tail]"),
    ],
)
def test_ways_to_say_one_rule(parse, line, same):
    assert meaning(parse(line)) == meaning(parse(same))


def test_what_rules_mean(parse):
    one, other, inverse, made = parse(
        "functional: X was born in Y",
        "functional: one X owns Y",
        "inverse: X owns Y, X belongs to Y",
        "X is a dog implies X is made of [flesh and blood]",
    )
    assert (one.atoms, one.side, one.past) == ((Atom(X, BORN, Y),), 1, True)
    assert (other.side, other.past) == (0, False)
    assert inverse.atoms == (Atom(X, OWN, Y), Atom(Y, "(belong.1,belong.to.2)", X))
    assert made.atoms == (Atom(X, IS, "dog"), Atom(X, "(make.2,make.of.2)", "flesh and blood"))


@pytest.mark.parametrize(
    "change", [str.upper, str.lower, str.title, lambda text: text.replace(" ", "\u00a0\t")]
)
def test_a_file_as_people_save_it(tmp_path, parse, rule_reader, change):
    path = tmp_path / "rules.txt"
    lines = ["# Comment", "", *(f"  {change(line)}.  # why" for line in EXAMPLES.values())]
    path.write_bytes("\r\n".join(lines).encode("utf-8-sig"))
    rules = read_rules(path, rule_reader)
    assert meaning(rules) == meaning(parse(*EXAMPLES.values()))
    assert rules.rules[0].line == 3


MISTAKES = {
    "symetric: X married Y": 'Did you mean "symmetric"',
    "symmetric X married Y": "Put a colon",
    "symmetric: married": "needs X and Y",
    "symmetric:": "takes one statement",
    "symmetric: X did not marry Y": 'no "not"',
    "inverse: X owns Y": "takes two statements",
    "X bought Y implys X owns Y": 'Did you mean "implies"',
    "X bought Y implies": "takes two statements",
    "X is a parent implies X raised Y": "a letter that the other lacks",
    "X bought Y implies X owns Z": "Use X and Y",
    "X plans to buy Y implies X likes Y": "rules are about facts",
    "X owns Y and Y owns Z implies X owns Z": "X once and Y once",
    "X does not like Y implies X hates Y": "must always hold",
    "X owns Y implies Y is owned by X": "same thing twice",
    "functional: one X married one Y": "write two rules",
    "types: persn was born in location": 'Did you mean "person"',
    "types: football club plays in sports league": "football_club",
    "disjoint: dog": "two classes or more",
    "Dogs and cats are mammals": "a line for each",
    "dog is a mammal; cat is a mammal": "a line for each",
    "X is a dog or a cat implies X is a pet": "a line for each",
    "X can fly and swim implies X is a duck": "a line for each",
    "Some dogs are pets": "no exceptions",
    "dogs are never cats": "keep two apart",
    "functional: X has one owner Y": "right before X or Y",
    "hello there": "not a rule",
    "word " * 300: "at most 1,000 characters",
}


def test_every_mistake_is_reported_with_its_line(parse):
    with pytest.raises(InputError) as raised:
        parse("symmetric: X met Y", *MISTAKES)
    summary, *reports = str(raised.value).splitlines()
    assert summary == f"{len(MISTAKES)} lines have a mistake."
    for number, (report, advice) in enumerate(zip(reports, MISTAKES.values(), strict=True), 2):
        assert f"line {number}:" in report
        assert advice in report


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (None, "cannot be read"),
        ("dog is a mammal".encode("utf-16"), "UTF-8"),
        (b"#" * (MOST_BYTES + 1), "at most 2,000,000 characters"),
        (b"a is a b\n" * (MOST_RULES + 1), "at most 20,000 rules"),
    ],
    ids=["missing", "utf-16", "long", "many"],
)
def test_files_that_are_refused(tmp_path, rule_reader, content, cause):
    if content:
        (tmp_path / "rules").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        read_rules(tmp_path / "rules", rule_reader)


def test_a_build_in_the_place_of_the_file(tmp_path, rule_reader):
    with pytest.raises(InputError, match="put -b before it"):
        read_rules(tmp_path, rule_reader)


WORDS = [
    *(f"{kind}:" for kind in EXAMPLES),
    *[
        "X",
        "Y",
        "X",
        "Y",
        "implies",
        "excludes",
        "is",
        "a",
        "not",
        "one",
        "or",
        ",",
        "[",
        "]",
        "owns",
        "dog",
        "the",
        "'",
        "can",
    ],
]


@settings(max_examples=60)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=8).map(" ".join))
def test_any_line_is_a_rule_or_a_mistake(rule_reader, line):
    try:
        assert len(check(parse_rules(line, rule_reader)).rules) <= 1
    except InputError as error:
        assert "line 1: " in str(error)


def test_classes_and_argument_types(parse):
    rules = parse("poodle is a dog", "dog is a mammal", "types: person or mammal was born in location")
    assert rules.is_a("Poodles", "mammal")
    assert not rules.is_a("mammal", "dog")

    def allows(first, second):
        return rules.allows(
            Claim(Argument.of("Ada", "Ada", first, True), BORN, Argument.of("Bo", "Bo", second, True))
        )

    assert allows("person", "building")
    assert allows("thing", "thing")
    assert allows("living_thing", None)
    assert not allows("organization", "location")
    assert not allows("person", "time")


@pytest.mark.parametrize(
    ("one", "other", "around", "rivals"),
    [
        ("Valencia", "Madrid", [], True),
        ("Valencia", "Spain", [], False),
        ("Valencia", "Norway", [], True),
        ("Barcelona", "Catalonia", [], False),
        ("Kenya", "Hawaii", [], True),
        ("Edinburgh", "England", [], True),
        ("Chicago", "the U.S.", [], False),
        ("Brindleton", "Velmark", [], True),
        ("Brindleton", "Velmark", ["Velmark"], False),
        ("Brindleton", "Spain", [], False),
        ("Brindleton", "Spain", ["Oslo"], True),
    ],
)
def test_places_are_rivals_only_if_neither_may_hold_the_other(one, other, around, rivals):
    first, second = (Argument.of(name, name, "location", named=True) for name in (one, other))
    assert are_rivals(value_of(first, around), value_of(second)) == rivals
    assert are_rivals(value_of(second), value_of(first, around)) == rivals


def test_contradictions_name_their_root_and_redundancy_its_grounds(parse):
    report = check(
        parse(
            "poodle is a dog",
            "dog is a mammal",
            "dog is a fish",
            "disjoint: mammal, fish",
            "cat is a mammal",
            "mammal is an animal",
            "cat is an animal",
            "types: person married location",
            "symmetric: X married Y",
            "types: person founded company",
            "types: person founded thing",
        )
    )
    clashes = [([rule.line for rule in each.rules], each.impossible) for each in report.contradictions]
    assert clashes == [([2, 3, 4], "X is a dog"), ([8, 9], "X marries Y")]
    assert [(rule.line, [each.line for each in grounds]) for rule, grounds in report.redundant] == [
        (7, [5, 6]),
        (11, [10]),
    ]
