"""The text of each article, from whatever `postulate build` reads."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from ..pipeline.read_options import ReadOptions
from ..pipeline.workers import import_beam

if TYPE_CHECKING:
    from ..pipeline.inputs import Inputs


def read_texts(inputs: "Inputs", reading: ReadOptions, notes: list[str]) -> Iterator[str]:
    """`notes` gains what was left unread, and why."""
    import_beam()  # The readers import it, which would print a warning.
    from ..pipeline.fields import NoTextFieldError
    from ..pipeline.inputs import find_files
    from ..pipeline.manifest import place
    from ..pipeline.reading import Found, read_file

    reasons = set()
    for file in find_files(inputs, reading.format).files:
        try:
            for item in read_file(file, reading):
                if isinstance(item, Found):
                    yield item.article.text
                elif item.reason not in reasons:
                    reasons.add(item.reason)
                    first = place(file.name, item.line, item.detail)
                    notes.append(f"Records were set aside as {item.reason!r}. The first is {first}.")
        except NoTextFieldError as error:
            if file.named:
                raise
            notes.append(str(error))
