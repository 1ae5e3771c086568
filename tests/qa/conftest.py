import pytest

from postulate.datasets.sample import SAMPLE
from postulate.pipeline.build import build
from postulate.qa import Reasoner


@pytest.fixture(scope="package")
def sample_build(tmp_path_factory):
    return build([SAMPLE], tmp_path_factory.mktemp("qa") / "sample").path


@pytest.fixture(scope="package")
def news(sample_build):
    return Reasoner.open(sample_build, graph="none", method="graph")
