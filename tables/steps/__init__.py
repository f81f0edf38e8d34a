"""Pure steps from one TableState to the next.

A step returns the very table it was given when there is nothing to do, and raises RefusedError or
IllegalMoveError when it may not be taken. `store.writes.change` stores the result.
"""
