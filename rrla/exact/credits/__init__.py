"""The distribution of the credits, after n cycles and in the limit."""
