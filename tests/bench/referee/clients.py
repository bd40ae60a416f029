"""How each contestant is started and spoken to: JSON lines on standard input and output."""

import json
from dataclasses import dataclass
from pathlib import Path

from prompt import Json
from server import Profile

MAX_OUTPUT = 8192


@dataclass(frozen=True)
class Launch:
    command: list[str]
    environment: dict[str, str]
    hello: Json  # sent first, where the client says nothing unasked
    ready: str
    prompt_key: str
    settled: str


def coppice(program: list[str], profile: Profile, origin: str, home: Path) -> Launch:
    options = {
        "--base-url": f"{origin}/v1",
        "--api": profile.api,
        "--model": "referee",
        "--context-window": profile.window,
        "--max-output": MAX_OUTPUT,
        "--prices": ",".join(map(str, profile.prices)),
        "--approve": "all",
    }
    command = [*program, "chat", "--json", *(str(word) for pair in options.items() for word in pair)]
    return Launch(command, {"COPPICE_HOME": str(home), "COPPICE_API_KEY": "none"}, None, "ready", "text", "settled")


def pi(program: list[str], profile: Profile, origin: str, home: Path) -> Launch:
    model = {
        "id": "referee",
        "contextWindow": profile.window,
        "maxTokens": MAX_OUTPUT,
        "cost": dict(zip(("input", "output", "cacheRead", "cacheWrite"), profile.prices, strict=True)),
    }
    base = origin if profile.api == "anthropic-messages" else f"{origin}/v1"
    provider = {"baseUrl": base, "api": profile.api, "apiKey": "none", "models": [model]}
    (home / "models.json").write_text(json.dumps({"providers": {"referee": provider}}))
    command = [*program, "--mode", "rpc", "--provider", "referee", "--model", "referee"]
    environment = {"PI_CODING_AGENT_DIR": str(home), "PI_OFFLINE": "1", "PI_TELEMETRY": "0"}
    return Launch(command, environment, {"type": "get_state"}, "response", "message", "agent_settled")


CLIENTS = {"coppice": coppice, "pi": pi}
