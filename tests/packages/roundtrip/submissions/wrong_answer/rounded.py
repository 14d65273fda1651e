a, b = map(int, input().split())
print(f"{2 * a * b / (a + b):.3f}")
