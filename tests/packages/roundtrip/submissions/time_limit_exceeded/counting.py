a, b = map(int, input().split())
distance = 0
while distance < a * b:
    distance += 1
print(2 * distance / (a + b))
