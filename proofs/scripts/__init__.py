"""For each erratum, a brute-force check that imports nothing but the standard library."""
