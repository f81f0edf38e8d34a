from django.urls import include, path, re_path
from django.views.generic import TemplateView

from tables.history.views import match, past_matches
from tables.learn import views as rules
from tables.lobby import views as home
from tables.pages.pasted_links import shareable
from tables.play import views as table
from tables.quick_play import views as queue
from tables.ratings import views as ratings
from tables.reports import views as report
from tables.review import views as review

_at_table = [
    path("", shareable(table.table_page), name="table"),
    path("sit/", table.sit, name="sit"),
    path("leave/", table.leave, name="leave"),
    path("rematch/", table.rematch, name="rematch"),
    re_path(r"^report/(?P<seat>[0-9])/$", report.report, name="report"),
    path("record.json", table.record, name="record"),
]

urlpatterns = [
    path("", shareable(home.home), name="home"),
    path("play/", home.play_bots, name="play_bots"),
    path("invite/", home.invite, name="invite"),
    path("new/", shareable(home.new_table), name="new_table"),
    path("leaderboard/", shareable(ratings.leaderboard), name="leaderboard"),
    re_path(r"^players/(?P<player_id>[0-9]{1,18})/$", shareable(ratings.profile), name="profile"),
    path("quick/", queue.quick_play, name="quick_play"),
    path("quick/now/", queue.start_now, name="start_now"),
    path("quick/cancel/", queue.give_up, name="give_up"),
    path("rules/", shareable(rules.rules), name="rules"),
    path(
        "preferences/",
        TemplateView.as_view(template_name="play/preferences.html"),
        name="preferences",
    ),
    path("history/", shareable(past_matches.history), name="history"),
    re_path(r"^m/(?P<code>[0-9A-Za-z]{1,16})/$", shareable(match.match_page), name="match"),
    re_path(r"^m/(?P<code>[0-9A-Za-z]{1,16})/replay/$", shareable(match.replay), name="replay"),
    re_path(r"^m/(?P<code>[0-9A-Za-z]{1,16})/review/$", shareable(review.review), name="review"),
    re_path(r"^t/(?P<code>[0-9A-Za-z]{1,16})/", include(_at_table)),
]
