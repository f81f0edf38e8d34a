"""The static files that this process serves, which another release may replace on the disk."""

# By the path from which each was read.
CONTENTS: dict[str, bytes] = {}
