"""Scripted work: what the user types, and what the stand-in model answers."""

import random
import re
from dataclasses import dataclass, field, replace
from itertools import takewhile
from pathlib import Path

from prompt import BYTES_PER_TOKEN, Prompt, Reply, compact

VOCABULARY = (
    "parser buffer index value queue thread socket layout record handle cursor window token stream "
    "returns checks keeps moves opens the a of when before after each every then with into from"
)
WORDS = VOCABULARY.split()
FACT = re.compile(r"FACT-[UT]\d+=\w+")
TASK = re.compile(r"\[task (\d+)\]")
CALL = re.compile(r"call_(\d+)_(\d+)")
TITLE = re.compile(r"\btitle\b")
SUMMARY_TOKENS = 2000


@dataclass
class Step:
    reply: Reply
    # A line from the middle of what arrived just before this step: the prompt or a tool's result.
    # It is not the planted fact, which a summary would carry too.
    sentinel: str
    new_bytes: int


@dataclass
class Task:
    text: str
    pause: float
    steps: list[Step]


@dataclass
class Workload:
    tasks: list[Task] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)

    def lay_out(self, folder: Path) -> None:
        for name, text in self.files.items():
            (folder / name).write_text(text)

    def position(self, prompt: Prompt) -> tuple[int, int] | None:
        """The task and step that the newest prompt or tool result asks for, unless it has been answered."""
        for block in reversed(prompt.blocks):
            if block.role == "assistant":
                break
            if block.role == "tool" and (call := CALL.match(block.call_id)):
                return int(call[1]), int(call[2]) + 1
            if block.role == "user" and (task := TASK.match(block.text)):
                return int(task[1]), 0
        return None


def prose(dice: random.Random, count: int) -> str:
    lines: list[str] = []
    size = 0
    while size < count * BYTES_PER_TOKEN:
        lines.append(" ".join(dice.choices(WORDS, k=12)))
        size += len(lines[-1]) + 1
    return "\n".join(lines)


def planted(dice: random.Random, count: int, fact: str) -> str:
    return f"{prose(dice, count // 2)}\n{fact}\n{prose(dice, count // 2)}"


def line_after(fact: str, text: str) -> str:
    return text.partition(fact)[2].splitlines()[1]


def asks_for_summary(prompt: Prompt) -> bool:
    """Judged by the words after the conversation, or by all the words of a request without tools."""
    blocks = prompt.blocks[: len(prompt.blocks) - prompt.resumes]
    if prompt.offers_tools:
        added = takewhile(lambda block: block.role in ("user", "system") and not TASK.match(block.text), blocks[::-1])
        blocks = [block for block in added if block.role == "user"]
    words = " ".join(block.text for block in blocks).lower()
    return "summar" in words and not TITLE.search(words)


def summary_of(prompt: Prompt) -> Reply:
    """A faultless summariser: it keeps every planted fact that it is shown."""
    if prompt.resumes:
        *asked, written = prompt.blocks
        whole = summary_of(replace(prompt, blocks=asked, resumes=False))
        return Reply(whole.text.removeprefix(written.text))
    facts = " ".join(dict.fromkeys(FACT.findall(prompt.rendered.decode())))
    filler = prose(random.Random(len(facts)), min(SUMMARY_TOKENS, max(200, prompt.tokens // 10)))
    sections = ("Constraints", "Progress", "Key Decisions", "Next Steps")
    return Reply(
        "## Goal\nFinish the numbered tasks.\n"
        + "".join(f"## {name}\n- as before\n" for name in sections)
        + f"## Critical Context\n{facts}\n{filler}"
    )


def build(seed: int, tasks: int, calls: tuple[int, int], paste: tuple[int, int], answer: int, pause: float) -> Workload:
    dice = random.Random(seed)
    work = Workload()
    for number in range(tasks):
        fact = f"FACT-U{number}={dice.getrandbits(24):06x}"
        text = f"[task {number}] {planted(dice, dice.randint(*paste), fact)}"
        sentinel, arrived, steps = line_after(fact, text), len(text), []
        for at in range(dice.randint(*calls)):
            name, call_id, remark = f"f{number}_{at}.txt", f"call_{number}_{at}", prose(dice, dice.randint(20, 90))
            if dice.random() < 0.2:
                arguments = compact({"path": name, "content": prose(dice, dice.randint(200, 900))})
                steps.append(Step(Reply(remark, call_id, "write", arguments), sentinel, arrived))
                sentinel, arrived = "", 0
            else:
                steps.append(Step(Reply(remark, call_id, "read", compact({"path": name})), sentinel, arrived))
                fact = f"FACT-T{len(work.files)}={dice.getrandbits(24):06x}"
                work.files[name] = planted(dice, min(11_000, int(dice.lognormvariate(7.7, 0.8))), fact)
                sentinel, arrived = line_after(fact, work.files[name]), len(work.files[name])
        steps.append(Step(Reply(prose(dice, dice.randint(answer // 2, answer * 3 // 2))), sentinel, arrived))
        work.tasks.append(Task(text, pause * dice.uniform(0.3, 1.7), steps))
    return work


WORKLOADS = {
    # A person directs an agent that reads and writes files.
    "coding": lambda seed: build(seed, tasks=30, calls=(2, 8), paste=(30, 200), answer=250, pause=20),
    # Long pasted texts and no tools, so pruning cannot stand in for compaction.
    "chat": lambda seed: build(seed, tasks=50, calls=(0, 0), paste=(1500, 9000), answer=500, pause=20),
    # One unattended run with no pause to hide work in.
    "unattended": lambda seed: build(seed, tasks=1, calls=(150, 150), paste=(200, 200), answer=250, pause=0),
}
