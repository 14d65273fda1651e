#include <arpa/inet.h>
#include <assert.h>
#include <dirent.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

volatile long sink;
char *volatile kept;
long deep(long n) { return n == 0 ? 0 : (sink = deep(n - 1)) + 1; }
void *worker(void *unused) { return (void *)deep(100000); }
int fill(size_t mib) { return (kept = malloc(mib << 20)) && memset(kept, 1, mib << 20); }
#define ON(name) if (!strcmp(what, name))

int act(const char *what, const char *target) {
    ON("read") return fopen(target, "r") != NULL;
    ON("list") return opendir(target) != NULL;
    ON("write") return fopen(target, "w") != NULL;
    ON("connect") {
        struct sockaddr_in to = {.sin_family = AF_INET, .sin_port = htons(atoi(target))};
        to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&to, sizeof to) == 0;
    }
    ON("spawn") {
        int child = fork();
        if (child == 0) _exit(0);
        return child > 0;
    }
    ON("signal") return kill(atoi(target), SIGTERM) == 0;
    ON("environment") return getenv(target) != NULL;
    ON("echo") return !strcmp(target, "é€");
    ON("recurse") return deep(atol(target)) > 0;
    ON("thread") {
        pthread_t thread;
        return pthread_create(&thread, NULL, worker, NULL) == 0 && pthread_join(thread, NULL) == 0;
    }
    ON("fill") return fill(atol(target));
    ON("churn") {
        for (int round = 0; round < 1000 && fill(1); round++) free(kept);
        return 1;
    }
    ON("spin") for (;;) sink++;
    ON("sleep") return sleep(60) == 0;
    ON("flood") for (int line = 0; line < 10000000; line++) puts(target);
    ON("exit") exit(3);
    assert(!"on purpose"); // crash
}

int main(void) {
    char what[20], target[4096];
    if (scanf("%19s %4095[^\n]", what, target) == 2) puts(act(what, target) ? "yes" : "no");
}
