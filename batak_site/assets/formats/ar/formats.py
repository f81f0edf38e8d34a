"""Western digits take Western separators. Django's Arabic would write 1.5 as 1,5."""

DECIMAL_SEPARATOR = "."
THOUSAND_SEPARATOR = ","
