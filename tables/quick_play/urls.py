from django.urls import path

from tables.quick_play import consumer, views

urlpatterns = [
    path("quick/", views.quick_play, name="quick_play"),
    path("quick/now/", views.start_now, name="start_now"),
    path("quick/wait/", views.keep_waiting, name="keep_waiting"),
    path("quick/cancel/", views.give_up, name="give_up"),
]
sockets = {"^ws/queue/$": consumer.QueueConsumer}
