"""Times the scenes of `tests.benchmarks.rooms` in whichever checkout is first on the path.

It prints the scenes' rooms and names. For each line of JSON that it then reads (a scene's number, the
window's size and a number of frames), it prints each frame's milliseconds by two clocks.
"""

import json
import sys
import time

from game.scheduler import STEP
from tests.benchmarks import frames, rooms

SETTLING = 20


def timed(scene, size, count):
    room, preset, taps, act = scene
    times = []
    with frames.opened(room, preset, size) as window:
        for name in taps:
            rooms.tap(window, name)
        for frame in range(SETTLING + count):
            act(window, frame)
            wall, processor = time.perf_counter(), time.thread_time()
            window.frame(STEP)
            times.append([(time.perf_counter() - wall) * 1000, (time.thread_time() - processor) * 1000])
    return times[SETTLING:]


def name_of(scene):
    room, preset, taps, act = scene
    return room, " ".join(filter(None, [preset, *taps, act is not rooms.running and act.__name__]))


if __name__ == "__main__":
    scenes = list(rooms.scenes())
    print(json.dumps(list(map(name_of, scenes))), flush=True)
    with frames.display():
        for number, size, count in map(json.loads, sys.stdin):
            print(json.dumps(timed(scenes[number], tuple(size), count)), flush=True)
