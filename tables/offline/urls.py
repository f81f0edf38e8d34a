from django.urls import path

from tables.offline import views

urlpatterns = [
    path("offline/", views.offline, name="offline"),
    path("offline/puzzles/", views.offline, name="offline_puzzles"),
    path("offline/puzzles.json", views.puzzle_pack, name="offline_pack"),
    path("service-worker.js", views.service_worker, name="service_worker"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
]
