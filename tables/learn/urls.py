from django.urls import path

from tables.learn.views import lessons, rules
from tables.pages.pasted_links import shareable

urlpatterns = [
    path("rules/", shareable(rules.rules), name="rules"),
    path("learn/", shareable(lessons.lessons), name="learn"),
    path("learn/<slug:variant>/", shareable(lessons.lesson), name="lesson"),
]
