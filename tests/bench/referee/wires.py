"""The three wire formats: reading a request, writing a reply."""

import json
from collections.abc import Iterator
from typing import Protocol

from prompt import Block, Json, Prompt, Refused, Reply, Usage, compact

THOUGHT = "One step at a time."
THINKING_FIELDS = ("thinking", "reasoning", "reasoning_effort", "enable_thinking", "chat_template_kwargs")


class Wire(Protocol):
    def read(self, body: Json) -> Prompt: ...
    def events(self, reply: Reply, usage: Usage) -> Iterator[Json]: ...
    def whole(self, reply: Reply, usage: Usage) -> Json: ...
    def overflow(self, needed: int, window: int) -> str: ...


def pieces(text: str) -> list[str]:
    return [text[at : at + 72] for at in range(0, len(text), 72)]


def parts(content: Json) -> list[Json]:
    return [{"type": "text", "text": content}] if isinstance(content, str) else content or []


def text_of(content: Json) -> str:
    return "".join(part.get("text", compact(part)) for part in parts(content))


def head(body: Json) -> list[Block]:
    """Chat templates put the thinking settings and the tools before everything else."""
    blocks = [Block("tools", compact([body.get(name) for name in THINKING_FIELDS]))]
    for tool in body.get("tools") or []:
        bare = {key: value for key, value in tool.items() if key != "cache_control"}
        blocks.append(Block("tools", compact(bare), breakpoint="cache_control" in tool))
    return blocks


def said(role: str, content: Json) -> list[Block]:
    role = "system" if role == "developer" else role
    return [Block(role, text_of([part])) for part in parts(content) if text_of([part])]


class Completions:
    def read(self, body: Json) -> Prompt:
        blocks = head(body)
        for message in body["messages"]:
            if message["role"] == "tool":
                blocks.append(Block("tool", text_of(message["content"]), message["tool_call_id"]))
                continue
            blocks += said(message["role"], message.get("content"))
            for call in message.get("tool_calls") or []:
                function = call["function"]
                arguments = compact(json.loads(function["arguments"]))
                blocks.append(Block("assistant", arguments, call["id"], function["name"]))
        cap = body.get("max_completion_tokens", body.get("max_tokens"))
        return Prompt(blocks, cap, bool(body.get("stream")), resumes=blocks[-1].role == "assistant")

    def events(self, reply: Reply, usage: Usage) -> Iterator[Json]:
        def chunk(delta: Json, finish: str | None = None) -> Json:
            choice = {"index": 0, "delta": delta, "finish_reason": finish}
            return {"id": "r", "object": "chat.completion.chunk", "model": "referee", "choices": [choice]}

        yield chunk({"role": "assistant", "content": ""})
        for piece in pieces(reply.text):
            yield chunk({"content": piece})
        if reply.tool:
            function = {"name": reply.tool, "arguments": ""}
            yield chunk({"tool_calls": [{"index": 0, "id": reply.call_id, "type": "function", "function": function}]})
            for piece in pieces(reply.arguments):
                yield chunk({"tool_calls": [{"index": 0, "function": {"arguments": piece}}]})
        yield chunk({}, self._finish(reply))
        yield chunk({}) | {"choices": [], "usage": self._usage(usage)}
        yield "[DONE]"

    def whole(self, reply: Reply, usage: Usage) -> Json:
        message: Json = {"role": "assistant", "content": reply.text}
        if reply.tool:
            function = {"name": reply.tool, "arguments": reply.arguments}
            message["tool_calls"] = [{"id": reply.call_id, "type": "function", "function": function}]
        choice = {"index": 0, "message": message, "finish_reason": self._finish(reply)}
        return {"id": "r", "object": "chat.completion", "choices": [choice], "usage": self._usage(usage)}

    def overflow(self, needed: int, window: int) -> str:
        return f"This model's maximum context length is {window} tokens. However, you requested {needed} tokens."

    @staticmethod
    def _finish(reply: Reply) -> str:
        return "length" if reply.cut_off else "tool_calls" if reply.tool else "stop"

    @staticmethod
    def _usage(usage: Usage) -> Json:
        return {
            "prompt_tokens": usage.prompt,
            "completion_tokens": usage.output,
            "total_tokens": usage.prompt + usage.output,
            "prompt_tokens_details": {"cached_tokens": usage.cache_read},
        }


class Messages:
    def read(self, body: Json) -> Prompt:
        blocks = head(body)
        blocks += [self._block("system", part) for part in parts(body.get("system"))]
        for message in body["messages"]:
            blocks += [self._block(message["role"], part) for part in parts(message["content"])]
        if body["messages"][-1]["role"] == "assistant":
            raise Refused("the conversation must end with a user message")
        if body["max_tokens"] == 0 and body.get("stream"):
            raise Refused("max_tokens: 0 cannot be used with stream")
        if "cache_control" in body:
            last = blocks[-1]
            blocks[-1] = Block(last.role, last.text, last.call_id, last.tool, breakpoint=True)
        if sum(block.breakpoint for block in blocks) > 4:
            raise Refused("a maximum of 4 blocks with cache_control may be provided")
        return Prompt(blocks, body["max_tokens"], bool(body.get("stream")))

    def events(self, reply: Reply, usage: Usage) -> Iterator[Json]:
        opening = {"content": [], "stop_reason": None, "usage": self._usage(usage) | {"output_tokens": 1}}
        yield {"type": "message_start", "message": self.whole(reply, usage) | opening}
        streams: list[tuple[Json, str, str, str]] = [({"type": "text", "text": ""}, "text_delta", "text", reply.text)]
        if reply.tool:
            call = {"type": "tool_use", "id": reply.call_id, "name": reply.tool, "input": {}}
            streams.append((call, "input_json_delta", "partial_json", reply.arguments))
        if reply.signature:
            streams.insert(0, ({"type": "thinking", "thinking": ""}, "thinking_delta", "thinking", THOUGHT))
        for index, (block, kind, key, text) in enumerate(streams):
            yield {"type": "content_block_start", "index": index, "content_block": block}
            for piece in pieces(text):
                yield {"type": "content_block_delta", "index": index, "delta": {"type": kind, key: piece}}
            if key == "thinking":
                seal = {"type": "signature_delta", "signature": reply.signature}
                yield {"type": "content_block_delta", "index": index, "delta": seal}
            yield {"type": "content_block_stop", "index": index}
        yield {"type": "message_delta", "delta": {"stop_reason": self._stop(reply)}, "usage": self._usage(usage)}
        yield {"type": "message_stop"}

    def whole(self, reply: Reply, usage: Usage) -> Json:
        content: list[Json] = [{"type": "text", "text": reply.text}] if reply.text else []
        if reply.signature:
            content.insert(0, {"type": "thinking", "thinking": THOUGHT, "signature": reply.signature})
        if reply.tool:
            content.append(
                {"type": "tool_use", "id": reply.call_id, "name": reply.tool, "input": json.loads(reply.arguments)}
            )
        return {
            "id": "r", "type": "message", "role": "assistant", "model": "referee",
            "content": content, "stop_reason": self._stop(reply), "usage": self._usage(usage),
        }  # fmt: skip

    def overflow(self, needed: int, window: int) -> str:
        return f"prompt is too long: {needed} tokens > {window} maximum"

    @staticmethod
    def _block(role: str, part: Json) -> Block:
        marked = "cache_control" in part
        if part["type"] == "thinking":
            return Block("thinking", part["thinking"], part["signature"])
        if part["type"] == "tool_use":
            return Block(role, compact(part["input"]), part["id"], part["name"], marked)
        if part["type"] == "tool_result":
            return Block("tool", text_of(part.get("content")), part["tool_use_id"], breakpoint=marked)
        if part["type"] == "text" and not part["text"].strip():
            raise Refused("text content blocks must contain non-whitespace text")
        bare = {key: value for key, value in part.items() if key != "cache_control"}
        return Block(role, text_of([bare]), breakpoint=marked)

    @staticmethod
    def _stop(reply: Reply) -> str:
        return "max_tokens" if reply.cut_off else "tool_use" if reply.tool else "end_turn"

    @staticmethod
    def _usage(usage: Usage) -> Json:
        return {
            "input_tokens": usage.uncached,
            "cache_read_input_tokens": usage.cache_read,
            "cache_creation_input_tokens": usage.cache_write,
            "output_tokens": usage.output,
        }


class Responses:
    def read(self, body: Json) -> Prompt:
        blocks = head(body) + said("system", body.get("instructions"))
        items = [{"role": "user", "content": body["input"]}] if isinstance(body["input"], str) else body["input"]
        for item in items:
            if item.get("type") == "function_call":
                blocks.append(Block("assistant", compact(json.loads(item["arguments"])), item["call_id"], item["name"]))
            elif item.get("type") == "function_call_output":
                blocks.append(Block("tool", text_of(item["output"]), item["call_id"]))
            elif "role" in item:
                blocks += said(item["role"], item["content"])
        cap = body.get("max_output_tokens")
        if cap is not None and cap < 16:
            raise Refused("Invalid 'max_output_tokens': expected a value >= 16")
        if (body.get("prompt_cache_options") or {}).get("prewarm"):
            cap = 0
        return Prompt(blocks, cap, bool(body.get("stream")))

    def events(self, reply: Reply, usage: Usage) -> Iterator[Json]:
        done = self.whole(reply, usage)
        yield {"type": "response.created", "response": done | {"status": "in_progress", "output": [], "usage": None}}
        for index, item in enumerate(done["output"]):
            place = {"output_index": index, "item_id": item["id"]}
            if item["type"] == "message":
                yield {"type": "response.output_item.added", "item": item | {"content": []}} | place
                place["content_index"] = 0
                yield {"type": "response.content_part.added", "part": item["content"][0] | {"text": ""}} | place
                for piece in pieces(reply.text):
                    yield {"type": "response.output_text.delta", "delta": piece} | place
            else:
                yield {"type": "response.output_item.added", "item": item | {"arguments": ""}} | place
                for piece in pieces(reply.arguments):
                    yield {"type": "response.function_call_arguments.delta", "delta": piece} | place
                yield {"type": "response.function_call_arguments.done", "arguments": reply.arguments} | place
            yield {"type": "response.output_item.done", "output_index": index, "item": item}
        yield {"type": f"response.{done['status']}", "response": done}

    def whole(self, reply: Reply, usage: Usage) -> Json:
        text = {"type": "output_text", "text": reply.text, "annotations": []}
        message = {"type": "message", "id": "msg_r", "role": "assistant", "content": [text]}
        output: list[Json] = [message] if reply.text else []
        cut_off = reply.cut_off and bool(output)  # a prewarm completes with no output
        if reply.tool:
            call = {"call_id": reply.call_id, "name": reply.tool, "arguments": reply.arguments}
            output.append({"type": "function_call", "id": f"fc_{reply.call_id}"} | call)
        return {
            "id": "r", "object": "response", "model": "referee", "output": output,
            "status": "incomplete" if cut_off else "completed",
            "incomplete_details": {"reason": "max_output_tokens"} if cut_off else None,
            "usage": {
                "input_tokens": usage.prompt, "input_tokens_details": {"cached_tokens": usage.cache_read},
                "output_tokens": usage.output, "total_tokens": usage.prompt + usage.output,
            },
        }  # fmt: skip

    def overflow(self, needed: int, window: int) -> str:
        return "Your input exceeds the context window of this model. Please adjust your input and try again."


WIRES: dict[str, Wire] = {
    "/v1/chat/completions": Completions(),
    "/v1/messages": Messages(),
    "/v1/responses": Responses(),
}
