"""The Normal Human, after *Draw the Rest of the Owlbear*."""
