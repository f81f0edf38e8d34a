from django.contrib import admin
from django.urls import include, path

from accounts import languages

urlpatterns = [
    path("language/", languages.choose, name="set_language"),
    path("accounts/", include("accounts.urls")),
    path("admin/", admin.site.urls),
    path("", include("tables.urls")),
]

handler400 = "tables.pages.outages.outage_or_400"
handler404 = "tables.pages.pasted_links.page_meant_or_404"
handler500 = "tables.pages.outages.outage_or_500"
