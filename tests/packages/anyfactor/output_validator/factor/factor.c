#include <stdio.h>

#include "verdicts.h"

int main(int count, char **arguments) {
    long long n, factor;
    char more;
    if (count < 4 || fscanf(fopen(arguments[1], "r"), "%lld", &n) != 1) return 1;
    if (scanf("%lld %c", &factor, &more) != 1) return WRONG;
    return 1 < factor && factor < n && n % factor == 0 ? RIGHT : WRONG;
}
