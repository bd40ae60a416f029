#pragma once

#include "costs/difference.h"
#include "reports/requests/forecast.h"

namespace coppice {

struct InspectedPart {
    enum class Form : quint8 { Whole, Spilled, Pruned, Trimmed, LeftOut, Summary };

    QString name;
    Utf8 text;
    Hash hash;
    EntryId entry = noEntry;
    Form form = Form::Whole;
    qint64 tokens = 0; // its estimated share of the request's count
    qint64 cachedTokens = 0;
};

// All that one request holds, and what it cost or would cost.
struct InspectedRequest {
    LedgerRow request;
    bool sent = false; // if not, `request` is a forecast or an estimate
    qint64 expiresAt = 0;
    Prompt prompt;
    qint64 tokens = 0; // of the prompt: the request's own count, or an estimate if it has none
    QList<InspectedPart> system;
    QList<InspectedPart> tools;
    QList<InspectedPart> messages;
    std::optional<Difference> difference; // if the cache broke because the prompt changed

    // The three lists with their titles, in the order in which the server reads them.
    QList<std::pair<QString, QList<InspectedPart>>> groups() const;
};

// The request that produced `entry`, or else the last one before it on its path.
Result<InspectedRequest> inspectPast(const SessionRecord &record, EntryId entry);
// Any request of the ledger, whatever its purpose or outcome.
Result<InspectedRequest> inspectRequest(const SessionRecord &record, RequestId id);
// The request that would go on from `leaf`.
Result<InspectedRequest> inspectNext(const SessionRecord &record, EntryId leaf, const OutlookLookup &outlookFor);

// As scripts see it, such as "left_out".
QString nameOf(InspectedPart::Form form);

} // namespace coppice
