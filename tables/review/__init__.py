"""Where a player lost points in a finished match, and how lucky their cards were."""

# It sets NumPy's threads, which must happen before NumPy is imported.
import tables.bots.search  # noqa: F401
