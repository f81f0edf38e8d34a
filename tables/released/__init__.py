"""Released code that nothing has in that shape any more. Only `tables.moved` leads here."""
