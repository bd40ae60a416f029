#!/usr/bin/env python3
"""Race Coppice and pi through every case side by side, and hold the ratios against the targets."""

import argparse
import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from pathlib import Path
from statistics import mean

Figures = dict[str, float]


@dataclass(frozen=True)
class Case:
    options: str
    # The most that each figure may be, as a share of pi's. With none, pi is not run.
    targets: Figures = field(default_factory=dict)
    warm: bool = False  # whether the first turn after every rewrite must come from the cache


CASES = {
    "local-coding": Case("--server local", {"worst_stall_s": 0.06, "lost_s": 0.07, "waiting_s": 0.82}, warm=True),
    "local-chat": Case("--server local --workload chat", {"worst_stall_s": 0.02, "lost_s": 0.01}, warm=True),
    "unattended": Case("--server local --workload unattended", {"worst_stall_s": 0.15, "waiting_s": 0.92}),
    "one-slot": Case("--server one-slot", {"worst_stall_s": 0.08, "lost_s": 0.1, "waiting_s": 0.82}, warm=True),
    "hosted": Case("--server hosted", {"worst_stall_s": 0.06, "dollars": 1}),
    "responses": Case("--server responses", {"worst_stall_s": 0.06, "dollars": 1}),
    "breakpoints-coding": Case("--server breakpoints", {"worst_stall_s": 0.06, "dollars": 1}),
    "breakpoints-chat": Case("--server breakpoints --workload chat", {"worst_stall_s": 0.06, "dollars": 0.8}),
    "million": Case("--server breakpoints --window 1000000", {"dollars": 0.6}),
    "routed": Case("--server routed --workload chat", {"worst_stall_s": 0.35, "lost_s": 0.7, "dollars": 1}),
    "exact": Case("--server exact --workload chat", {"worst_stall_s": 0.25, "lost_s": 0.6}),
    "signed": Case("--server signed"),
    "small-window": Case("--server local --workload chat --window 32768"),
    "faults": Case("--server hosted --faults 0.1"),
}
NEVER = ("steps_missed", "refused", "recent_lost", "user_facts_lost", "replies_lost", "thinking_lost")
FOOTPRINT = {"start_ms": 0.2, "peak_mb": 0.3, "cpu_s": 0.3}
# Speed bought by throwing context away does not count. A window that never fills is exempt.
LEAST_VERBATIM = 0.75
LEAST_WARM = 0.9


def race(client: str, program: str, case: Case, seed: int) -> Figures:
    script = Path(__file__).with_name("race.py")
    options = [*case.options.split(), "--seed", str(seed), "--speed", "20", "--limit", "540"]
    done = subprocess.run([sys.executable, script, client, program, *options], capture_output=True, text=True)
    if done.returncode:
        print(client, case.options, done.stderr[-400:], file=sys.stderr)
        return {}
    return dict(json.loads(done.stdout))


def average(runs: list[Figures]) -> Figures:
    if not runs or not all("worst_stall_s" in run for run in runs):
        return {}
    return {name: round(mean(run[name] for run in runs), 2) for name in runs[0]}


def shortfalls(case: Case, ours: Figures, theirs: Figures) -> list[str]:
    if not ours or (case.targets and not theirs):
        return ["a race did not finish"]
    found = [f"{name} {ours[name]}" for name in NEVER if ours[name]]
    if case.warm and ours["warm_after_rewrite"] < LEAST_WARM:
        found.append(f"warm_after_rewrite {ours['warm_after_rewrite']}")
    if case.targets:
        limits = case.targets | FOOTPRINT
        found += [
            f"{name} {ours[name]} > {most} x {theirs[name]}"
            for name, most in limits.items()
            if ours[name] > most * theirs[name]
        ]
        if theirs["rewrites"] and ours["mean_verbatim"] < LEAST_VERBATIM * theirs["mean_verbatim"]:
            found.append(f"mean_verbatim {ours['mean_verbatim']} < {LEAST_VERBATIM} x {theirs['mean_verbatim']}")
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("coppice", help="coppice-cli, as an absolute path")
    parser.add_argument("pi", help="pi, as an absolute path")
    parser.add_argument("--case", action="append", choices=CASES, help="run only this case; may be repeated")
    parser.add_argument("--seeds", type=int, nargs="+", default=[1, 2, 3], help="figures are means over these")
    parser.add_argument("--jobs", type=int, default=8, help="races at once; they mostly sleep")
    options = parser.parse_args()
    cases = {name: CASES[name] for name in options.case or CASES}

    with ThreadPoolExecutor(options.jobs) as pool:
        races = {
            (name, client): [pool.submit(race, client, getattr(options, client), case, seed) for seed in options.seeds]
            for name, case in cases.items()
            for client in (("coppice", "pi") if case.targets else ("coppice",))
        }
    columns = ("worst_stall_s", "lost_s", "waiting_s", "dollars", "mean_verbatim", *FOOTPRINT)
    print("| Coppice / pi |", " | ".join(columns), "| falls short |\n|" + "---|" * (len(columns) + 2))
    short = []
    for name, case in cases.items():
        ours, theirs = (
            average([run.result() for run in races.get((name, client), [])]) for client in ("coppice", "pi")
        )
        found = shortfalls(case, ours, theirs)
        cells = [f"{ours.get(column, '-')} / {theirs.get(column, '-')}" for column in columns]
        print("|", " | ".join([name, *cells, "; ".join(found)]), "|")
        short += [name] * bool(found)
    print(f"\n{len(cases) - len(short)} of {len(cases)} cases meet their targets", *short, sep="; ")
    sys.exit(bool(short))


if __name__ == "__main__":
    main()
