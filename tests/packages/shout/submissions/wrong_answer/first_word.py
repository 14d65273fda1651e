print(input().split()[0].upper())
