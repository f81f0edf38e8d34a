from django.urls import re_path

from tables.pages.pasted_links import shareable
from tables.pages.table_codes import CODE
from tables.review import views

urlpatterns = [re_path(f"^m/{CODE}/review/$", shareable(views.review), name="review")]
