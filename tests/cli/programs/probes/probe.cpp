#include <arpa/inet.h>
#include <dirent.h>
#include <signal.h>
#include <unistd.h>

#include <fstream>
#include <iostream>
#include <thread>

volatile long sink;
long deep(long n) {
    if (n == 0) return 0;
    sink = deep(n - 1);
    return sink + 1;
}
bool fill(size_t mib) { return std::string(mib << 20, 'x').find('y') == std::string::npos; }

bool act(const std::string &what, const std::string &target) {
    if (what == "read") return std::ifstream(target).is_open();
    if (what == "list") return opendir(target.c_str());
    if (what == "write") return std::ofstream(target).is_open();
    if (what == "connect") {
        sockaddr_in to{};
        to.sin_family = AF_INET;
        to.sin_port = htons(std::stoi(target));
        to.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
        return connect(socket(AF_INET, SOCK_STREAM, 0), (sockaddr *)&to, sizeof to) == 0;
    }
    if (what == "spawn") return std::system(target.c_str()) == 0;
    if (what == "signal") return kill(std::stoi(target), SIGTERM) == 0;
    if (what == "environment") return std::getenv(target.c_str());
    if (what == "echo") return target == "é€";
    if (what == "recurse") return deep(std::stol(target)) > 0;
    if (what == "thread") return std::thread(deep, 100000).join(), true;
    if (what == "fill") return fill(std::stol(target));
    if (what == "churn") {
        for (int round = 0; round < 1000; round++) sink = fill(1);
        return true;
    }
    if (what == "spin") for (;;) sink = 0;
    if (what == "sleep") return sleep(60) == 0;
    if (what == "flood") for (int line = 0; line < 10000000; line++) std::cout << target << '\n';
    if (what == "exit") std::exit(3);
    throw std::runtime_error("on purpose");
}

int main() {
    std::string what, target;
    std::getline(std::cin >> what >> std::ws, target);
    std::cout << (act(what, target) ? "yes" : "no");
}
