"""`{% release_name %}` names today's scripts and styles. A page gives it to open its socket."""

import hashlib
from functools import cache

from django import template
from django.contrib.staticfiles.storage import staticfiles_storage

register = template.Library()


@register.simple_tag
@cache
def release_name() -> str:
    hashed: dict[str, str] = getattr(staticfiles_storage, "hashed_files", {})
    # Not the admin's files, which differ between hosts with Django's patch version.
    own = sorted(name for name in hashed.values() if not name.startswith("admin/"))
    return hashlib.sha256(" ".join(own).encode()).hexdigest()[:8]
