// Passes UDP between one guest and its host on loopback, badly. It also doubles packets, and sends
// damaged and long-past copies. SIGUSR1 drops all for two seconds, and SIGUSR2 triples the delay.
// Usage: bad_network PORT HOST_PORT PING_MS LOSS_PERCENT
#define _DEFAULT_SOURCE
#include "base/hash.h"

#include <arpa/inet.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum { SLOTS = 1024 };

typedef struct packet {
    double due; // 0 for a free slot
    struct sockaddr_in to;
    size_t size;
    unsigned char bytes[1500];
} packet;

static volatile sig_atomic_t cuts, slowdowns;

static void on_signal(int number) {
    cuts += number == SIGUSR1;
    slowdowns += number == SIGUSR2;
}

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double draw(void) {
    static uint64_t state;
    return (double)(vni_hash_word(1, ++state) >> 11) / (double)(1ULL << 53);
}

static packet *hold(packet *held, const packet *p, double delay) {
    packet *slot = held;
    while (slot->due > 0 && slot < held + SLOTS - 1) slot++;
    *slot = *p;
    slot->due = now() + delay;
    return slot;
}

static struct sockaddr_in on_loopback(const char *port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)strtol(port, NULL, 10)),
                                .sin_addr = {htonl(INADDR_LOOPBACK)}};
}

int main(int argc, char **argv) {
    if (argc != 5) return 2;
    struct sockaddr_in own = on_loopback(argv[1]), host = on_loopback(argv[2]), guest = own, from;
    double way = strtod(argv[3], NULL) / 2000, loss = strtod(argv[4], NULL) / 100, cut_until = 0;
    struct pollfd udp = {socket(AF_INET, SOCK_DGRAM, 0), POLLIN, 0};
    if (bind(udp.fd, (struct sockaddr *)&own, sizeof own) != 0) return perror(argv[1]), 1;
    signal(SIGUSR1, on_signal);
    signal(SIGUSR2, on_signal);
    puts("ready");
    fflush(stdout);
    static packet held[SLOTS], p;
    for (;;) {
        if (cuts) cut_until = now() + 2;
        cuts = 0;
        socklen_t size = sizeof from;
        ssize_t got = poll(&udp, 1, 2) > 0 ? recvfrom(udp.fd, p.bytes, sizeof p.bytes, 0,
                                                      (struct sockaddr *)&from, &size)
                                           : 0;
        double time = now(), delay = way * (slowdowns ? 3 : 1);
        if (got > 0 && time > cut_until) {
            if (from.sin_port != host.sin_port) guest = from;
            p.to = from.sin_port == host.sin_port ? guest : host;
            p.size = (size_t)got;
            if (draw() >= loss) hold(held, &p, delay * (0.7 + 0.6 * draw()));
            if (draw() < 0.02) hold(held, &p, delay + 2 * draw() * draw());
            if (draw() < 0.05) hold(held, &p, delay)->bytes[(size_t)(draw() * (double)got)] ^= 4;
        }
        for (packet *at = held; at < held + SLOTS; at++) {
            if (at->due == 0 || at->due > time) continue;
            if (time > cut_until)
                sendto(udp.fd, at->bytes, at->size, 0, (struct sockaddr *)&at->to, sizeof at->to);
            at->due = 0;
        }
    }
}
