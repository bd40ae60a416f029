#pragma once

#include "context/prompt.h"

#include <QMap>

namespace coppice {

// One entry as the model sees it.
struct ContextItem {
    Message message;
    Kind kind = Kind::User;
    QString model;     // that wrote it
    qint64 weight = 0; // its estimated tokens, uncorrected
    bool prunable = false;
    std::optional<Replacement::Reason> replaced;

    EntryId id() const { return message.entry; }
    bool operator==(const ContextItem &) const = default;
};

// What the model knows at one point of a path. It is a fold over the path's entries, and reads nothing else: so a
// restart, a branch, a summary and a warm-up all arrive at the same prompt. Copies are cheap.
class Context {
public:
    void append(const Entry &entry);

    const Setup &setup() const { return m_setup; }
    const std::optional<Compaction> &compaction() const { return m_compaction; }
    // What follows the summary, oldest first.
    const QList<ContextItem> &items() const { return m_items; }
    // The text in force for each topic.
    const QMap<QString, Utf8> &notes() const { return m_notes; }
    EntryId lastRewrite() const { return m_lastRewrite; }
    // The newest reply in the context. The server has read nothing that came after it.
    EntryId lastReply() const;

    Prompt prompt() const;
    // The start of prompt(), up to and with the entry `last`.
    Prompt promptThrough(EntryId last) const;

    // The size of prompt(): the server's last count, plus an estimate for what came since.
    qint64 tokens() const;
    // How much of tokens() no server has confirmed.
    qint64 unconfirmedTokens() const;
    qint64 systemTokens() const { return toTokens(m_systemWeight); }
    qint64 toolTokens() const { return toTokens(m_toolsWeight); }
    qint64 fixedTokens() const { return systemTokens() + toolTokens(); }
    // Of the items from the entry `first` on.
    qint64 tokensFrom(EntryId first) const;
    qint64 tokensThrough(EntryId last) const { return tokens() - tokensFrom(last + 1); }
    // Corrects an estimate by how this model has counted so far.
    qint64 toTokens(qint64 weight) const;
    // The same for text that the server has not seen, which is never assumed to be lighter than its estimate.
    qint64 toTokensAtMost(qint64 weight) const { return std::max(weight, toTokens(weight)); }

private:
    struct Anchor {
        qint64 tokens = 0;
        qint64 weight = 0;
        bool confirmed = false;
    };

    void changeSetup(const Setup &setup);
    void addReply(EntryId id, const AssistantMessage &reply);
    void rewrite(EntryId id, const Rewrite &rewrite);
    void add(ContextItem item);
    void dropSignedReasoning();
    void reweigh();
    qint64 weightOf(const ContextItem &item) const;
    std::optional<Message> shown(const ContextItem &item) const;

    Setup m_setup;
    std::optional<Compaction> m_compaction;
    std::optional<Message> m_summary;
    QList<ContextItem> m_items;
    QMap<QString, Utf8> m_notes;
    EntryId m_lastRewrite = noEntry;

    qint64 m_systemWeight = 0;
    qint64 m_toolsWeight = 0;
    qint64 m_weight = 0;
    double m_density = 1; // reported tokens for each estimated one
    Anchor m_anchor;
};

// Whether a call's arguments are one JSON object. Servers reject a history in which they are not.
bool hasValidArguments(const ToolCall &call);

} // namespace coppice
