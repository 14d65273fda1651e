a, b = map(int, input().split())
print(2 / (1 / a + 1 / b))
