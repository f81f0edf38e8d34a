"""A perspective as HTML, for pages and sockets alike."""
