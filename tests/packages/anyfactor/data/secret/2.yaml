description: Two primes.
hint: Stop at the square root.
