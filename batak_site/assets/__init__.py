"""Finding, building and serving static files and catalogues."""
