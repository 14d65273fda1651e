#include <cstdio>

int main() {
    long long n, d = 2;
    if (std::scanf("%lld", &n) != 1) return 1;
    while (n % d) d++;
    std::printf("%lld\n", n / d);
}
