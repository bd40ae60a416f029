#pragma once

#include "session/entry.h"

#include <array>
#include <concepts>

// The names under which entries are stored and exported, stated once for writing and reading. Each structured binding
// stops compiling when its type gains a member, so none can be forgotten.
namespace coppice::fields {

template <typename T, typename Type>
concept Is = std::same_as<std::remove_const_t<T>, Type>;

// The names of a variant's alternatives or an enum's values, in order.
constexpr auto namesOf(const Block &) {
    return std::array{"text", "image", "reasoning", "tool_call"};
}
constexpr auto namesOf(Kind) {
    return std::array{"setup", "user", "assistant", "tool_result", "note", "rewrite", "branch_summary"};
}
constexpr auto namesOf(const Body &) {
    return namesOf(Kind());
}
constexpr auto namesOf(Outcome) {
    return std::array{"done", "stopped", "failed"};
}
constexpr auto namesOf(Replacement::Reason) {
    return std::array{"pruned", "trimmed", "left_out"};
}
constexpr auto namesOf(Compaction::Method) {
    return std::array{"replay", "serialised", "extractive", "edited", "imported"};
}

void describe(Is<Spill> auto &value, auto field) {
    auto &[blob, bytes] = value;
    field("blob", blob)("bytes", bytes);
}

void describe(Is<Text> auto &value, auto field) {
    auto &[text, spill, opaque] = value;
    field("text", text)("spill", spill)("opaque", opaque);
}

void describe(Is<Image> auto &value, auto field) {
    auto &[mimeType, data] = value;
    field("mime_type", mimeType)("data", data);
}

void describe(Is<Reasoning> auto &value, auto field) {
    auto &[text, opaque, isSigned] = value;
    field("text", text)("opaque", opaque)("signed", isSigned);
}

void describe(Is<ToolCall> auto &value, auto field) {
    auto &[id, tool, arguments, opaque] = value;
    field("id", id)("tool", tool)("arguments", arguments)("opaque", opaque);
}

void describe(Is<Model> auto &value, auto field) {
    auto &[id, service, baseUrl, api, contextWindow, maxOutput, callsTools, seesImages] = value;
    field("id", id)("service", service)("base_url", baseUrl)("api", api)("context_window", contextWindow);
    field("max_output", maxOutput)("calls_tools", callsTools)("sees_images", seesImages);
}

void describe(Is<Generation> auto &value, auto field) {
    auto &[thinking, temperature, topP, longCache, extra] = value;
    field("thinking", thinking)("temperature", temperature)("top_p", topP)("long_cache", longCache)("extra", extra);
}

void describe(Is<PromptSection> auto &value, auto field) {
    auto &[name, text] = value;
    field("name", name)("text", text);
}

void describe(Is<ToolSpec> auto &value, auto field) {
    auto &[name, description, schema] = value;
    field("name", name)("description", description)("schema", schema);
}

void describe(Is<Setup> auto &value, auto field) {
    auto &[model, generation, system, tools, cacheKey] = value;
    field("model", model)("generation", generation)("system", system)("tools", tools)("cache_key", cacheKey);
}

void describe(Is<UserMessage> auto &value, auto field) {
    auto &[blocks] = value;
    field("blocks", blocks);
}

void describe(Is<Error> auto &value, auto field) {
    auto &[code, message] = value;
    field("code", code)("message", message);
}

void describe(Is<AssistantMessage> auto &value, auto field) {
    auto &[blocks, model, outcome, error, promptTokens, outputTokens] = value;
    field("blocks", blocks)("model", model)("outcome", outcome)("error", error);
    field("prompt_tokens", promptTokens)("output_tokens", outputTokens);
}

void describe(Is<ToolResult> auto &value, auto field) {
    auto &[callId, tool, blocks, outcome, diff, prunable] = value;
    field("call_id", callId)("tool", tool)("blocks", blocks)("outcome", outcome)("diff", diff)("prunable", prunable);
}

void describe(Is<Note> auto &value, auto field) {
    auto &[topic, text] = value;
    field("topic", topic)("text", text);
}

void describe(Is<Replacement> auto &value, auto field) {
    auto &[entry, reason, text] = value;
    field("entry", entry)("reason", reason)("text", text);
}

void describe(Is<Compaction> auto &value, auto field) {
    auto &[summary, appendix, firstKept, method, filesRead, filesModified, notes, openRequest, requestEntries] = value;
    field("summary", summary)("appendix", appendix)("first_kept", firstKept)("method", method);
    field("files_read", filesRead)("files_modified", filesModified)("notes", notes)("open_request", openRequest);
    field("request_entries", requestEntries);
}

void describe(Is<Rewrite> auto &value, auto field) {
    auto &[replacements, compaction, tokensBefore, tokensAfter, warmed] = value;
    field("replacements", replacements)("compaction", compaction);
    field("tokens_before", tokensBefore)("tokens_after", tokensAfter)("warmed", warmed);
}

void describe(Is<BranchSummary> auto &value, auto field) {
    auto &[summary, leftAt] = value;
    field("summary", summary)("left_at", leftAt);
}

void describe(Is<Entry> auto &value, auto field) {
    auto &[id, parent, time, body] = value;
    field("id", id)("parent", parent)("time", time)("body", body);
}

} // namespace coppice::fields
