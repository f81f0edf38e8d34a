"""How steady plays wherever its first tables were not fitted: small networks weigh the options.

Arrays have a deal to each place of their last axis, so that training can play thousands at once
with the code that plays one at a table. Seats are counted on from the seat to act, and the trump is
suit 0.
"""
