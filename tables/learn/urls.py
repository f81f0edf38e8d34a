from django.urls import path

from tables.learn import views
from tables.pages.pasted_links import shareable

urlpatterns = [path("rules/", shareable(views.rules), name="rules")]
