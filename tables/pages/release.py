"""A name for this release's scripts and styles, which a page gives when it opens its socket."""

import hashlib
from functools import cache

from django.contrib.staticfiles.storage import staticfiles_storage


@cache
def release_name() -> str:
    hashed: dict[str, str] = getattr(staticfiles_storage, "hashed_files", {})
    # Not the admin's files, which differ between hosts with Django's patch version.
    own = sorted(name for name in hashed.values() if not name.startswith("admin/"))
    return hashlib.sha256(" ".join(own).encode()).hexdigest()[:8]
