"""The admin site. Its pages are registered by `accounts.admin` and `tables.admin`."""
