"""A view as HTML, for pages and sockets alike."""
