"""All that depends on the insides of daphne, Twisted, autobahn or Channels.

Nothing is patched until an `install` is called. tests/server/library_parts.py lists the parts.
"""
