from django.urls import path

from tables.daily import views
from tables.pages.pasted_links import shareable

urlpatterns = [path("daily/", shareable(views.daily), name="daily")]
