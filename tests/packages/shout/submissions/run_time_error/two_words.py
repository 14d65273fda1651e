first, second = input().upper().split()
print(first, second)
