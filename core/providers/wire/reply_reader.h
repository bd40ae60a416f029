#pragma once

#include "net/event_splitter.h"
#include "providers/wire/wire_format.h"

namespace coppice {

// Reads the body of a successful response in any wire format, and judges it by what it holds.
class ReplyReader {
public:
    explicit ReplyReader(Request request);

    const Request &request() const { return m_request; }

    void feed(QByteArrayView bytes);
    // The reply has ended, well or not, so later bytes do not matter.
    bool isDone() const;
    // The server said so itself.
    bool hasEnded() const { return m_draft.ended; }

    QList<Delta> takeDeltas() { return std::exchange(m_draft.deltas, {}); }
    std::optional<PrefillProgress> takeProgress() { return std::exchange(m_draft.progress, {}); }

    // What has arrived so far, unjudged.
    Reply partial() const;
    // For when the body has ended.
    Reply finish();

private:
    void read(const EventSplitter::Event &event);
    void judge(Reply &reply) const;

    Request m_request;
    const WireFormat &m_format;
    EventSplitter m_splitter;
    std::unique_ptr<Decoder> m_decoder;
    ReplyDraft m_draft;
    qint64 m_received = 0;
    QByteArray m_unread; // the body, until it shows itself to be a stream
    bool m_isStream = false;
    bool m_isGarbled = false;
};

} // namespace coppice
