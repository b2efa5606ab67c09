"""Wound slots and a pool of hit dice, after *Draw the Rest of the Owlbear*."""
