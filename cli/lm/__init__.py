"""The commands under `postulate lm`."""

import typer

from . import audit, generate, geometry, probe, repair, verify

app = typer.Typer(help="Hold a language model to the facts and rules.", no_args_is_help=True)

# In the order of the help page.
app.command()(verify.verify)
app.command()(audit.audit)
app.command()(probe.probe)
app.command()(repair.repair)
app.command()(geometry.geometry)
app.command()(generate.generate)
