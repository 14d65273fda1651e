a, b = map(int, input().split())
print(2 * a * b * (a - b) / (a * a - b * b))
