/* Heap's judge in C. It takes its seed from `###Seed`, and exits 1 after `###End`, as some do. */
#include <stdio.h>

#include "heap_rules.h"

int main(void) {
    int seed, players, take, seat = 0;
    if (scanf("###Seed %d ###Start %d", &seed, &players) != 2) return 2;
    int stones = SMALLEST + seed % SMALLEST;
    for (;; seat = 1 - seat) {
        printf("###Input %d\n%d\n###Output %d 1\n", seat, stones, seat);
        fflush(stdout);
        if (scanf("%d", &take) != 1 || take < 1 || take > 3 || take > stones) seat = 1 - seat;
        else if ((stones -= take)) continue;
        printf("###End %d %d", seat, 1 - seat);
        return 1;
    }
}
