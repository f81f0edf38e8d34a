from django.urls import path

from tables.puzzles import views

urlpatterns = [
    path("puzzles/", views.puzzles, name="puzzles"),
    path("puzzles/<slug:puzzle_id>/", views.puzzles, name="puzzle"),
    path("puzzles/<slug:puzzle_id>/try/", views.report, name="puzzle_try"),
]
