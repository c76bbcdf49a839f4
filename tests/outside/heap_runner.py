"""Heap's runner in Python: SEED SECONDS_A_MOVE REPLAY_FILE BOT BOT. It prints psyleague's JSON."""

import json
import select
import subprocess
import sys

seed, seconds, replay, *commands = sys.argv[1:]
pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
bots = [subprocess.Popen(command, shell=True, bufsize=0, **pipes) for command in commands]
stones, seat, moves, errors = 10 + int(seed) % 10, 0, [], [0, 0]
while True:
    bot, answer = bots[seat], b""
    try:
        bot.stdin.write(b"%d\n" % stones)
        # A first answer may take longer, since the bot has to start.
        if select.select([bot.stdout], [], [], float(seconds) if moves[1:] else 30)[0]:
            answer = bot.stdout.readline().strip()
    except BrokenPipeError:
        pass
    if answer not in (b"1", b"2", b"3")[:stones]:
        errors[seat], seat = 1, 1 - seat
        break
    moves.append(int(answer))
    stones -= int(answer)
    if stones == 0:
        break
    seat = 1 - seat
for bot in bots:
    bot.kill()
with open(replay, "w") as file:
    json.dump(moves, file)
print(json.dumps({"ranks": [int(seat != 0), int(seat != 1)], "errors": errors}))
