"""Floe: a referee for Pathfinder 1e thin-ice and iceberg encounters."""

import sys

# Before any module whose syntax an older Python cannot read.
if sys.version_info < (3, 15):  # noqa: UP036
    sys.exit("floe: Floe needs Python 3.15 or later, and this is " + sys.version.split()[0] + ".")
