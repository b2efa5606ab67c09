"""The stated limits on dice. Past any of them comes a quick refusal."""

from fractions import Fraction

MAX_LENGTH = 2_000  # characters of notation
MAX_NESTING = 20  # brackets within brackets
MAX_TERMS = 50  # numbers and pools in one roll
MAX_DICE = 1_000  # in one roll, before rerolls and explosions
MAX_SIDES = 10_000
MAX_TOTAL = 10**15  # of any part of a roll before explosions; a float holds this exactly

# These bound exact odds only: a roll past them can still be thrown and simulated.
MAX_TOTALS = 200_000  # different totals in a distribution
MAX_BITS = 200_000_000  # totals times the bits of their denominator
MAX_PAIRS = 2_000_000  # pairs of totals combined one by one
MAX_KEEP_WORK = 5_000_000_000  # faces times dice kept times the bits of the distribution

MAX_SEARCH = 250_000  # pairs tried in checking a typed total; faces can always be typed
MAX_CUT_OFF = Fraction(1, 10**12)  # probability that the odds of exploding dice may leave out
