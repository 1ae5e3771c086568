"""The commands under `postulate lm`."""

import typer

from ..command import Command
from . import audit, generate, geometry, probe, repair, verify

app = typer.Typer(help="Hold a language model to the facts and rules.", no_args_is_help=True)

# In the order of the help page.
app.command(cls=Command)(verify.verify)
app.command(cls=Command)(audit.audit)
app.command(cls=Command)(probe.probe)
app.command(cls=Command)(repair.repair)
app.command(cls=Command)(geometry.geometry)
app.command(cls=Command)(generate.generate)
