"""Write Claude Code logs in which no text repeats: made-up words, or the text of real files."""

import argparse
import contextlib
import io
import itertools
import json
import random
import string
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

VOCABULARY = 300_000
TURNS_A_SESSION = 150
CHARACTERS_A_WORD = 7


class MadeUpWords:
    """Drawn by Zipf's law from a vocabulary far larger than any project's, which is hard on a search index."""

    def __init__(self):
        self.random = random.Random(1)
        letters = string.ascii_lowercase + "_"
        self.words = ["".join(self.random.choices(letters, k=self.random.randint(2, 11))) for _ in range(VOCABULARY)]
        self.words[3], self.words[7] = "\n", "(x);\n   "
        self.weights = list(itertools.accumulate(1 / rank for rank in range(1, VOCABULARY + 1)))

    def __call__(self, words):
        return " ".join(self.random.choices(self.words, cum_weights=self.weights, k=int(words) + 1))


class RealText:
    """The lines of the files below a folder, each different line once."""

    def __init__(self, folder):
        files = sorted(file for file in folder.rglob("*") if file.is_file())
        lines = dict.fromkeys(line for file in files for line in file.read_text(errors="ignore").splitlines(True))
        self.text = io.StringIO("".join(lines))

    def __call__(self, words):
        text = self.text.read((int(words) + 1) * CHARACTERS_A_WORD)
        if not text:
            raise EOFError
        return text


class Writer:
    def __init__(self, text):
        self.random = random.Random(1)
        self.text = text
        self.time = datetime(2026, 1, 1, tzinfo=UTC)

    def new_id(self):
        return str(uuid.UUID(int=self.random.getrandbits(128), version=4))

    def turn(self, number):
        if number % 10 == 0:
            yield {"type": "user", "message": {"role": "user", "content": self.text(40)}}
        call = f"toolu_{self.new_id()}"
        usage = {
            "input_tokens": 3,
            "cache_read_input_tokens": 20_000 + 900 * number,
            "cache_creation_input_tokens": 900,
            "output_tokens": self.random.randint(20, 900),
        }
        reply = {"id": f"msg_{self.new_id()}", "role": "assistant", "model": "claude-opus-4-6", "usage": usage}
        for block in (
            {"type": "text", "text": self.text(30)},
            {"type": "tool_use", "id": call, "name": "Bash", "input": {"command": self.text(20)}},
        ):
            yield {"type": "assistant", "requestId": f"req_{call}", "message": {**reply, "content": [block]}}
        output = self.text(self.random.expovariate(1 / 300))
        result = {"type": "tool_result", "tool_use_id": call, "content": output}
        yield {"type": "user", "message": {"role": "user", "content": [result]}, "toolUseResult": {"stdout": output}}

    def session(self, session_id):
        parent = None
        for number in range(TURNS_A_SESSION):
            for line in self.turn(number):
                self.time += timedelta(seconds=self.random.randint(1, 90))
                envelope = {
                    "parentUuid": parent,
                    "uuid": (parent := self.new_id()),
                    "isSidechain": False,
                    "cwd": "/home/user/project",
                    "sessionId": session_id,
                    "version": "2.1.39",
                    "timestamp": self.time.strftime("%Y-%m-%dT%H:%M:%S.000Z"),
                }
                yield json.dumps(envelope | line, separators=(",", ":")) + "\n"


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--megabytes", type=int, default=200)
    parser.add_argument("--text", type=Path, help="take the text from this folder's files, until they run out")
    arguments = parser.parse_args()
    project = arguments.folder / "projects" / "-home-user-project"
    project.mkdir(parents=True)
    writer = Writer(RealText(arguments.text) if arguments.text else MadeUpWords())
    written = 0
    with contextlib.suppress(EOFError):
        while written < arguments.megabytes * 1_000_000:
            session_id = writer.new_id()
            written += (project / f"{session_id}.jsonl").write_text("".join(writer.session(session_id)))


if __name__ == "__main__":
    main()
