from django.urls import path, re_path

from accounts import entrance, views

urlpatterns = [
    path("", views.account, name="account"),
    path("name/", views.rename, name="rename"),
    path("email/", views.change_email, name="change_email"),
    path("data.json", views.download_data, name="download_data"),
    path("delete/", views.delete_account, name="delete_account"),
    # allauth looks these up by name.
    path("signup/", entrance.sign_up, name="account_signup"),
    path("login/", entrance.sign_in, name="account_login"),
    path("logout/", entrance.sign_out, name="account_logout"),
    path("password/change/", entrance.change_password, name="account_change_password"),
    path("password/reset/", entrance.reset, name="account_reset_password"),
    path("password/reset/done/", entrance.reset_sent, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,13})-(?P<key>.+)/$",
        entrance.reset_from_key,
        name="account_reset_password_from_key",
    ),
]
