"""Whether a geometry would help `smoothed` or `verified`, on the dev splits.

    postulate lm geometry --hold-out none -o geometry
    python benchmarks/lm_geometry.py geometry [--data DIR] [--verified]

A back-off reorders the pairs that `smoothed` leaves under its threshold, by a logistic regression. That is
cross-validated, and all rows with the same two predicates share a fold and are resampled together.
"""

import argparse
import time
from dataclasses import dataclass

import numpy as np
from scipy.special import logit
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from postulate.cli.output import print_table
from postulate.datasets.metrics import RESAMPLES, Curve
from postulate.datasets.readers import load
from postulate.eg import Graph
from postulate.lm.geometry import Geometry
from postulate.lm.geometry.phrases import Phrase
from postulate.qa.inference import Judge
from postulate.qa.reader import Reader
from postulate.qa.verified import VerifiedJudge
from postulate.smoothing.settings import DEFAULT_VERIFIER, THRESHOLD

SETS = ["levy-holt", "levy-holt-directional", "ant", "ant-directional"]


@dataclass
class Rows:
    sets: np.ndarray
    labels: np.ndarray
    groups: np.ndarray

    def refitted(self, used: np.ndarray, *signals: np.ndarray) -> np.ndarray:
        """For the used rows, the probability from a regression that saw no row of their group."""
        table, labels = np.column_stack(signals)[used], self.labels[used]
        found = cross_val_predict(
            LogisticRegression(),
            table,
            labels,
            groups=self.groups[used],
            cv=GroupKFold(5),
            method="predict_proba",
        )
        return np.asarray(found)[:, 1]

    def show(self, scorers: dict[str, np.ndarray]) -> None:
        """Average precision, and its gain over the first scorer's with a paired 95% interval."""
        columns = [self._column(list(scorers.values()), name) for name in SETS]
        print_table(["", *SETS], zip(scorers, *columns, strict=True))

    def _column(self, scorers: list[np.ndarray], name: str) -> list[str]:
        def precisions(rows: np.ndarray) -> np.ndarray:
            return np.array([Curve.of(self.labels[rows], each[rows]).average_precision() for each in scorers])

        random, rows = np.random.default_rng(0), np.flatnonzero(self.sets == name)
        distinct, groups = np.unique(self.groups[rows], return_inverse=True)
        draws = random.multinomial(len(distinct), np.full(len(distinct), 1 / len(distinct)), RESAMPLES)
        resampled = np.array([precisions(np.repeat(rows, times[groups])) for times in draws])
        lows, highs = np.percentile(resampled - resampled[:, :1], [2.5, 97.5], axis=0)
        values = precisions(rows)
        return [f"{values[0]:.3f}"] + [
            f"{value:.3f} {value - values[0]:+.3f} [{low:+.3f}, {high:+.3f}]"
            for value, low, high in zip(values[1:], lows[1:], highs[1:], strict=True)
        ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("geometry", help="A folder that `postulate lm geometry -o` wrote.")
    parser.add_argument("--data", help="A local copy of the benchmarks.")
    parser.add_argument("--verified", action="store_true", help="Also try `verified`, which is slow.")
    options = parser.parse_args()
    geometry, graph = Geometry.open(options.geometry), Graph.starter()
    judge = VerifiedJudge(Judge("smoothed", [graph]), DEFAULT_VERIFIER)
    named = [(name, pair) for name in SETS for pair in load(name, "dev", data=options.data).pairs]

    clock = [time.process_time()]
    read = Reader(geometry.parser).read_pairs([(pair.premise, pair.hypothesis) for _, pair in named])
    clock.append(time.process_time())
    cases, _ = judge.cases(read)
    clock.append(time.process_time())
    lookups = [case.lookup for case in cases if case.lookup]
    found = geometry.overhangs(
        [(Phrase(each.premise), Phrase(each.hypothesis, each.swapped)) for each in lookups]
    )
    clock.append(time.process_time())
    timing = "{:,} pairs, in CPU-seconds: reading {:.1f}, smoothed {:.1f}, geometry {:.1f}"
    print(timing.format(len(cases), *np.diff(clock)))

    is_linked = np.array([case.lookup is not None for case in cases])
    containment, lead, frequency = np.zeros((3, len(cases)))
    containment[is_linked], lead[is_linked] = np.exp(-found[:, 0]), np.tanh(found[:, 1] - found[:, 0])
    sightings = np.log1p([[graph.frequency(name) for name in each[:2]] for each in lookups])
    frequency[is_linked] = np.tanh((sightings[:, 1] - sightings[:, 0]) / 4)
    keys = [" ".join(sorted(case.lookup[:2] if case.lookup else case.sentences)) for case in cases]
    rows = Rows(
        np.array([name for name, _ in named]), np.array([pair.entails for _, pair in named]), np.array(keys)
    )

    smoothed = np.array([case.score for case in cases])
    is_open = is_linked & (smoothed > 0) & (smoothed < THRESHOLD)

    def backed_off(*signals: np.ndarray) -> np.ndarray:
        scores = smoothed.copy()
        scores[is_open] = THRESHOLD * rows.refitted(is_open, np.log(smoothed + 0.01), smoothed, *signals)
        return scores

    scorers = {
        "smoothed": smoothed,
        "containment alone": containment,
        "lead alone": lead,
        "frequency alone": frequency,
        "back-off: no new signal": backed_off(),
        "back-off: frequency": backed_off(frequency),
        "back-off: containment": backed_off(containment),
        "back-off: lead": backed_off(lead),
        "back-off: lead and frequency": backed_off(lead, frequency),
    }
    rows.show(scorers)

    if options.verified:
        verified = np.array([each.score for each in judge.judge_read(read)])
        odds, every = logit(verified.clip(0.001, 0.999)), np.ones(len(cases), bool)
        refitted = {
            "no new signal": rows.refitted(every, odds),
            "with lead": rows.refitted(every, odds, lead),
        }
        rows.show({"verified": verified, **refitted})


if __name__ == "__main__":
    main()
