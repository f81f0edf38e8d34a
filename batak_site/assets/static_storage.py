"""Static files with hashed names, compressed ahead of time.

Brotli is left out: it would save 5 kB of a first visit, and add seconds to the first start.
"""

from servestatic.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    patterns = (
        ("*.css", dict(CompressedManifestStaticFilesStorage.patterns)["*.css"]),
        # Without this, a module's imports would name unhashed files and mix two releases. Only our
        # own scripts are modules, and searching the admin's would slow the first start by seconds.
        ("js/*.js", CompressedManifestStaticFilesStorage._js_module_import_aggregation_patterns[1]),
    )
    # Each pass settles one more link in a chain of imports, and the passes stop once all have.
    max_post_process_passes = 20
