"""What a command's process does before it imports Jupyter."""

import sys


def skip_iri_grammar() -> None:
    """Keep jsonschema from building its parser of IRIs, which is half of Jupyter's import time.

    The parser is optional there, and none of Jupyter's schemas has an IRI. A None among the
    modules is Python's way to make an import fail.
    """
    sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
