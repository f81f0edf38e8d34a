"""Static files with hashed names, compressed ahead of time.

Brotli is left out: it would save 5 kB of a first visit, and add seconds to the first start.
"""

from servestatic.storage import CompressedManifestStaticFilesStorage  # type: ignore[import-untyped]


class HashedStaticFiles(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    # Without this, a module's imports would name unhashed files and mix two releases.
    support_js_module_import_aggregation = True
    # Each pass settles one more link in a chain of imports, and the passes stop once all have.
    max_post_process_passes = 20
