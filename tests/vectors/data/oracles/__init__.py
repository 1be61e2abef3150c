"""One module for each file of vectors, beside `tables` and `discrete`, which they share."""

import mpmath as mp

mp.mp.dps = 60
