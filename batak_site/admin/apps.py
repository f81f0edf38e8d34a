from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "batak_site.admin.site.AdminSite"
