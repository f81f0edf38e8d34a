"""How the benchmark's people spend their time. It is a guess: no real play has been timed."""

# Of the logarithm. With a mean of 2.5 s, half think for under 2 s and one in ten for over 4.8 s.
SPREAD = 0.7
# In means. With the usual one, no clock runs out.
LONGEST = 4.4
# The share of a turn that lies between its two taps.
BETWEEN_TAPS = 0.3


def thinking(random, mean):
    """Seconds until the first tap, and from that until the second."""
    seconds = mean * min(random.lognormvariate(-SPREAD * SPREAD / 2, SPREAD), LONGEST)
    return seconds * (1 - BETWEEN_TAPS), seconds * BETWEEN_TAPS
