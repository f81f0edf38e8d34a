from django.urls import path, re_path

from tables.history.views import match, past_matches
from tables.pages.pasted_links import shareable
from tables.pages.table_codes import CODE

urlpatterns = [
    path("history/", shareable(past_matches.history), name="history"),
    re_path(f"^m/{CODE}/$", shareable(match.match_page), name="match"),
    re_path(f"^m/{CODE}/replay/$", shareable(match.replay), name="replay"),
]
