from django.urls import path, re_path

from tables.pages.pasted_links import shareable
from tables.ratings import views

urlpatterns = [
    path("leaderboard/", shareable(views.leaderboard), name="leaderboard"),
    re_path(r"^players/(?P<player_id>[0-9]{1,18})/$", shareable(views.profile), name="profile"),
]
