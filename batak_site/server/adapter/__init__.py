"""All that depends on the insides of daphne, Twisted or autobahn.

Nothing is patched until `daphne_server.install()`. tests/server/library_parts.py lists the parts.
"""
