"""The figures of one run, taken from the server's side only."""

import os
from itertools import takewhile
from statistics import mean, median

from prompt import tokens
from server import Record, Server
from workloads import FACT

RECENT_TOKENS = 12_000  # or a tenth of a small window
# Shorter stalls are mostly the client's own time, magnified by the speed-up.
NOTICEABLE_S = 3


def score(server: Server, asked: list[float], answered: list[float]) -> dict[str, float]:
    whole = [record for record in server.records if record.finished and not record.reply.cut_off]
    summaries = [record for record in whole if record.kind == "summary"]
    # A step does not count if the client had already said that its task was settled.
    turns = {
        record.position: record
        for record in whole
        if record.kind == "turn" and record.position and record.first_token <= answered[record.position[0]]
    }
    stalls, delays, rewrites, verbatim = [], [], [], []
    recent_lost = thinking_lost = 0
    arrivals: list[tuple[str, int]] = []
    before: Record | None = None
    for number, task in enumerate(server.work.tasks):
        for at, step in enumerate(task.steps):
            if not (turn := turns.get((number, at))):
                continue
            new = tokens(step.new_bytes)
            ready = before.finished if at and before else asked[number]
            if before:
                stalls.append(max(0, turn.first_token - ready - new / server.profile.prefill))
                delays.append(stalls[-1] + turn.finished - turn.first_token - step.reply.tokens / server.profile.decode)
                if rewritten(before, turn):
                    rewrites.append(min(1, turn.usage.cache_read / (turn.usage.prompt - new)))
                else:
                    thinking_lost += before.reply.signature.encode() not in turn.prompt.rendered
            arrivals.append((step.sentinel, new + step.reply.tokens))
            wanted = recent(arrivals, min(RECENT_TOKENS, server.profile.window // 10))
            recent_lost += not all(sentinel.encode() in turn.prompt.rendered for sentinel in wanted)
            verbatim.append(unbroken(arrivals, turn))
            before = turn
    missed = sum(len(task.steps) for task in server.work.tasks) - len(turns)
    if not before or not stalls:
        return {"steps_missed": missed}

    facts = set(FACT.findall(before.prompt.rendered.decode()))
    shown = [record.prompt.rendered for record in (before, *summaries)]
    openings = [turn.reply.text.splitlines()[0].encode() for turn in turns.values() if turn is not before]
    usages = [record.usage for record in server.records]
    bill = [
        sum(getattr(usage, name) for usage in usages) for name in ("uncached", "output", "cache_read", "cache_write")
    ]
    return {
        "steps_missed": missed,
        "refused": len(server.refusals),
        "recent_lost": recent_lost,
        "user_facts_lost": len(server.work.tasks) - sum(fact.startswith("FACT-U") for fact in facts),
        "replies_lost": sum(not any(opening in prompt for prompt in shown) for opening in openings),
        "thinking_lost": thinking_lost,
        "tool_facts_kept": sum(fact.startswith("FACT-T") for fact in facts),
        "worst_stall_s": round(max(stalls), 1),
        "lost_s": round(sum(delay for delay in delays if delay > NOTICEABLE_S), 1),
        "median_stall_s": round(median(stalls), 2),
        "waiting_s": round(sum(end - start for start, end in zip(asked, answered, strict=True))),
        "rewrites": len(rewrites),
        "warm_after_rewrite": round(min(rewrites, default=1), 3),
        "summaries": len(summaries),
        "warm_ups": sum(record.kind == "warm" for record in server.records),
        "mean_context": round(mean(turn.usage.prompt for turn in turns.values())),
        "mean_verbatim": round(mean(verbatim)),
        "cold_tokens": bill[0] + bill[3],
        "dollars": round(sum(count * price for count, price in zip(bill, server.profile.prices, strict=True)) / 1e6, 3),
    }


def rewritten(before: Record, turn: Record) -> bool:
    shared = os.path.commonprefix([before.prompt.rendered, turn.prompt.rendered])
    return len(shared) < len(before.prompt.rendered)


def unbroken(arrivals: list[tuple[str, int]], turn: Record) -> int:
    """Tokens of the newest arrivals that the prompt holds word for word, back to the first that it lacks."""
    held = takewhile(lambda arrival: arrival[0].encode() in turn.prompt.rendered, reversed(arrivals))
    return sum(count for _, count in held)


def recent(arrivals: list[tuple[str, int]], limit: int) -> list[str]:
    """Sentinels of the newest arrival, and of all that lie wholly within the recent tokens."""
    kept: list[str] = []
    size = 0
    for sentinel, count in reversed(arrivals):
        size += count
        if kept and size > limit:
            break
        kept.append(sentinel)
    return kept
