"""Plain function views, one module for each part of the site."""
