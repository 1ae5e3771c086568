"""The options that the `lm` commands have in common."""

from pathlib import Path
from typing import Annotated

import typer

ModelArgument = Annotated[
    str, typer.Argument(metavar="MODEL", help="A language model: a Hugging Face id, or a folder.")
]
DeviceOption = Annotated[
    str | None, typer.Option(metavar="NAME", help="cpu, cuda, mps and so on. By default the GPU, if any.")
]
DataOption = Annotated[
    Path | None, typer.Option(metavar="DIR", help="A local copy of the benchmarks, in place of a download.")
]
SeedOption = Annotated[int, typer.Option(min=0, metavar="N", help="For what is drawn at random.")]
