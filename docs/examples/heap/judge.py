"""The judge of Heap: take one to three stones in turn, and whoever takes the last one wins."""

import random
import sys

seed, size = map(int, sys.argv[1:])
stones, seat = size + random.Random(seed).randrange(size), 0
input()  # ###Start 2
while True:
    print(f"###Picture\n{'o' * stones}")
    print(f"###Input {seat}\n{stones}")
    print(f"###Output {seat} 1", flush=True)
    answer = input().strip()
    if answer not in ("1", "2", "3")[:stones]:
        print(f"###Error {seat} take 1 to {min(3, stones)} stones")
        print(f"###End {1 - seat} {seat}")
        break
    stones -= int(answer)
    if stones == 0:
        print(f"###Picture\nThe heap is empty.\n###End {seat} {1 - seat}")
        break
    seat = 1 - seat
