def blocks(n):
    assert n <= 100
    return n and n + blocks(n - 1)


print(blocks(int(input())))
