"""The public pages: their address in each language, and what search engines are told."""
