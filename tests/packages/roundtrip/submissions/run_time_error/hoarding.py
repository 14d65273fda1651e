a, b = map(int, input().split())
wake = b"~" * a
print(2 * len(wake) * b / (a + b))
