from accounts.models import User


def test_an_empty_to_field_is_ignored(client, db):
    admin = User.objects.create_superuser("Patron")
    client.force_login(admin)
    assert client.get(f"/admin/accounts/user/{admin.pk}/change/?_to_field=").status_code == 200
