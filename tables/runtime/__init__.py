"""Everything that awaits: sockets, timers, periodic jobs and the thinking pool."""
