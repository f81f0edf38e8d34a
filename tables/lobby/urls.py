from django.urls import path

from tables.lobby import consumer, views
from tables.pages.pasted_links import shareable

urlpatterns = [
    path("", shareable(views.home), name="home"),
    path("play/", views.play_bots, name="play_bots"),
    path("invite/", views.invite, name="invite"),
    path("new/", shareable(views.new_table), name="new_table"),
]
sockets = {"^ws/lobby/$": consumer.LobbyConsumer}
