"""Runs two builds of mote_times in turn, and prints the best time of each and their ratio.

Usage: compare.py THEIRS OURS [WORKLOAD]...
"""

import subprocess
import sys

WORKLOADS = ["battle", "snapshots", "prewarm", "many", "fountain-10k", "fountain-100k", "fountain-1M"]
TURNS = 7


def best_times(programs: list[str], workload: str) -> dict[str, list[float]]:
    """For each stage, the least microseconds of each program."""
    best: dict[str, list[float]] = {}
    for _ in range(TURNS):
        for index, program in enumerate(programs):
            output = subprocess.run([program, workload], check=True, stdout=subprocess.PIPE, text=True).stdout
            for line in output.splitlines():
                _, stage, microseconds = line.split("\t")
                times = best.setdefault(stage, [float("inf")] * len(programs))
                times[index] = min(times[index], float(microseconds))
    return best


def main() -> None:
    print(f"{'':38}{'theirs, us':>12}{'ours, us':>12}{'ratio':>8}")
    for workload in sys.argv[3:] or WORKLOADS:
        for stage, (theirs, ours) in best_times(sys.argv[1:3], workload).items():
            print(f"{workload:15}{stage:23}{theirs:12.1f}{ours:12.1f}{theirs / ours:8.2f}", flush=True)


if __name__ == "__main__":
    main()
