"""The site's own rules, as pure functions."""
