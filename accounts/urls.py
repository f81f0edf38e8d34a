from django.urls import path, re_path

from accounts import allauth_views, views

urlpatterns = [
    path("", views.account, name="account"),
    path("name/", views.rename, name="rename"),
    path("introduce/", views.introduce, name="introduce"),
    path("avatar/", views.choose_face, name="choose_face"),
    path("email/", views.change_email, name="change_email"),
    path("data.json", views.download_data, name="download_data"),
    path("delete/", views.delete_account, name="delete_account"),
    path("guest/data.json", views.download_guest_data, name="download_guest_data"),
    path("guest/delete/", views.delete_guest, name="delete_guest"),
    # allauth looks these up by name.
    path("signup/", allauth_views.sign_up, name="account_signup"),
    path("login/", allauth_views.sign_in, name="account_login"),
    path("logout/", allauth_views.sign_out, name="account_logout"),
    path("password/change/", allauth_views.change_password, name="account_change_password"),
    path("password/reset/", allauth_views.reset, name="account_reset_password"),
    path("password/reset/done/", allauth_views.reset_sent, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]{1,13})-(?P<key>.+)/$",
        allauth_views.reset_from_key,
        name="account_reset_password_from_key",
    ),
]
