"""The graph as the formulas state it, with dictionaries and loops."""

from collections import Counter, defaultdict
from math import log, sqrt


def graphs(triples, settings):
    """For each graph's name, the score of each edge. A node is (relation, whether its slots are turned)."""
    pairs, firsts, seconds = (defaultdict(lambda: defaultdict(Counter)) for _ in range(3))
    for t in triples:
        if t.negated or (settings.asserted_only and not t.asserted):
            continue
        if settings.named_only and not (t.subject_named or t.object_named):
            continue
        x, y = t.subject_key, t.object_key
        both_orders = [False, True] if x != y else [False]
        typed = both_orders if t.subject_type == t.object_type else [t.subject_type > t.object_type]
        for name, orders in (("untyped", both_orders), (name_of((t.subject_type, t.object_type)), typed)):
            for turned in orders:
                first, second = (y, x) if turned else (x, y)
                pairs[name][t.relation, turned][first, second] += 1
                if x != y:
                    firsts[name][t.relation, turned][first] += 1
                    seconds[name][t.relation, turned][second] += 1
    return {name: _graph(name, pairs[name], firsts[name], seconds[name], settings) for name in pairs}


def name_of(types):
    return "#".join(sorted(types))


def mirrored(name):
    return name == "untyped" or name.split("#")[0] == name.split("#")[1]


def _graph(name, pairs, firsts, seconds, settings):
    (by_first, of_first), (by_second, of_second) = (
        inclusion(counts, settings) for counts in (firsts, seconds)
    )
    of_slots = {q: sqrt(of_first[q] * of_second[q]) for q in of_first.keys() & of_second.keys()}
    by_pair, _ = inclusion(pairs, settings, of_slots if settings.features == "both" else {})
    holders = Counter(feature for features in pairs.values() for feature in features)
    scores = Counter()
    for p in pairs:
        unshared = sum(count for f, count in pairs[p].items() if holders[f] == 1) / pairs[p].total()
        for q in pairs:
            pair, slot = by_pair[p, q], sqrt(by_first[p, q] * by_second[p, q])
            both = 1 - (1 - pair) * (1 - unshared * slot)
            scores[p, q] = 1 if p == q else {"pairs": pair, "slots": slot, "both": both}[settings.features]
    edges = {}
    for (p, q), score in scores.items():
        if score and mirrored(name) and settings.discount_swapped:
            score *= score / max(score, scores[p, (q[0], not q[1])])
        if p != q and score > 0 and score >= settings.min_score and not (mirrored(name) and p[1]):
            edges[p, q] = score
    return edges


def inclusion(all_counts, settings, given_rarities=()):
    """The scores, and how rare each node is."""
    holders = Counter(feature for features in all_counts.values() for feature in features)
    c = {
        p: {f: n for f, n in fs.items() if holders[f] >= settings.min_predicates}
        for p, fs in all_counts.items()
    }
    c = {p: Counter(features) for p, features in c.items() if len(features) >= settings.min_features}
    of_feature = sum(c.values(), Counter())
    v = c
    if settings.measure not in ("cosine", "weeds_probability"):
        total = of_feature.total()
        v = {
            p: {
                f: max(settings.min_pmi, log(n * total / (c[p].total() * of_feature[f])) - settings.pmi_shift)
                for f, n in c[p].items()
            }
            for p in c
        }

    rarities = dict.fromkeys(c, 1)
    for q in c if settings.discount_common else ():
        common = [f for f in c[q] if sum(f in c[r] for r in c) > 1]
        included = sum(v[r].get(f, 0) for r in c for f in common)
        rarities[q] = max(0, 1 - included / (sum(sum(v[r].values()) for r in c) or 1))
    rarities.update(given_rarities)

    scores = Counter()
    for p in c:
        for q in c:
            shared = c[p].keys() & c[q].keys()
            a, b = sum(v[p][f] for f in shared), sum(v[q][f] for f in shared)
            if not a or not b:
                continue
            v_p, v_q = sum(v[p].values()), sum(v[q].values())
            lin, harmonic = (a + b) / (v_p + v_q), 2 / (v_p / a + v_q / b)
            norms = sqrt(sum(n * n for n in c[p].values()) * sum(n * n for n in c[q].values()))
            score = {
                "cosine": sum(c[p][f] * c[q][f] for f in shared) / norms,
                "weeds_probability": harmonic,
                "weeds_pmi": harmonic,
                "lin": lin,
                "weeds_precision": a / v_p,
                "binc": sqrt(lin * a / v_p),
            }[settings.measure]
            score *= len(c[p]) / (len(c[p]) + settings.shrinkage)
            score *= rarities[q]
            if settings.discount_reverse:
                kept_p, kept_q = (c[r].total() / all_counts[r].total() for r in (p, q))
                readings = [(a / v_p, b / v_q), (kept_p * a / v_p, kept_q * b / v_q)]
                score *= min(1, *((1.02 - back**2) / (1.02 - forth**2) for forth, back in readings)) ** 3
            scores[p, q] = score
    return scores, rarities


def score(graphs, triples, nodes, settings, query):
    """One query with back-off. `nodes` holds the (relation, types) that survived the cut-offs."""
    premise, hypothesis, types, swapped = query
    if premise == hypothesis and not swapped:
        return 1

    def edge(types):
        turned = types is not None and types[0] > types[1]
        name = name_of(types) if types else "untyped"
        return graphs.get(name, {}).get(((premise, turned), (hypothesis, turned != swapped)), 0)

    typings = [(t.subject_type, t.object_type) for t in triples if t.relation == premise and not t.negated]
    others = [edge(typing) for typing in typings if (premise, typing) in nodes]
    specific = (types and edge(types)) or (others and sum(others) / len(others)) or edge(None)
    return settings.typed_weight * specific + (1 - settings.typed_weight) * edge(None)
