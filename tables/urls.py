from tables.apps import feature_modules

urlpatterns = [route for urls in feature_modules("urls") for route in urls.urlpatterns]
