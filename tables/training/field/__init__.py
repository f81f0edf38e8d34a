"""Ways to play that are not `steady`'s, for the expert to train and be measured against."""
