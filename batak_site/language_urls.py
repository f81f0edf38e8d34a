"""The routes for a request under /ar/, /en/ or /tr/.

Of two routes with one name, `reverse` takes the last. So a public page's links keep its language.
"""

from django.conf.urls.i18n import i18n_patterns

from batak_site import urls
from tables.search_engines.listings import LISTINGS
from tables.urls import urlpatterns as features_routes

# The puzzle page's script looks for its other two routes below its own address.
_NAMES = {*LISTINGS, "puzzle", "puzzle_try"}

urlpatterns = [
    *urls.urlpatterns,
    *i18n_patterns(*(route for route in features_routes if route.name in _NAMES)),
]
handler400, handler404, handler500 = urls.handler400, urls.handler404, urls.handler500
