"""What every command does alike: its line in the help, and its answer to stray words."""

from typing import Any

from typer.core import TyperCommand


class Command(TyperCommand):
    def get_short_help_str(self, limit: int = 45) -> str:
        """The whole first sentence, which the help wraps. By default it is cut to one line."""
        return super().get_short_help_str(limit=200)

    # The context's class is Click's or Typer's own, depending on Typer's version.
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        ctx.allow_extra_args = True
        stray = super().parse_args(ctx, args)
        if stray and not ctx.resilient_parsing:
            ctx.fail(f"Nothing takes {' '.join(stray)!r}. {self._advice(ctx.params, stray)}")
        return stray

    def _advice(self, given: dict[str, Any], stray: list[str]) -> str:
        if len(stray) == 1 and "build" in given and given["build"] is None:
            return "Name a build with -b DIR, and put quotes around text that has spaces."
        return "Put quotes around text or a path that has spaces."
