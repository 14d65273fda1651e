n = int(input())
print(next(d for d in (2, 3, 5, 7) if n % d == 0))
