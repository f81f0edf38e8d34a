"""Everything that awaits: sockets, timers and the sweeper."""
