import os
import socket
import subprocess
import threading
import time


def deep(n):
    return 0 if n == 0 else deep(n - 1) + 1


def act(what, target):
    if what == "read": return open(target)
    if what == "list": return os.listdir(target)
    if what == "write": return open(target, "w")
    if what == "connect": return socket.create_connection(("127.0.0.1", int(target)))
    if what == "spawn": return subprocess.run([target])
    if what == "signal": return os.kill(int(target), 15) is None
    if what == "environment": return target in os.environ
    if what == "echo": return target == "é€"
    if what == "recurse": return deep(int(target))
    if what == "thread":
        found = []
        thread = threading.Thread(target=lambda: found.append(deep(100_000)))
        thread.start()
        thread.join()
        return found
    if what == "fill": return b"x" * (int(target) << 20)
    if what == "churn": return all(b"x" * (size << 20) for size in [1] * 1000)
    while what == "spin": pass
    if what == "sleep": return time.sleep(60)
    if what == "flood": return all(not print(target) for _ in range(10_000_000))
    if what == "exit": exit(3)
    raise ValueError("on purpose")  # crash


if __name__ == "__main__":
    try:
        print("yes" if act(*input().split(" ", 1)) else "no")
    except OSError:
        print("no")
