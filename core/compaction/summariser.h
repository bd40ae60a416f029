#pragma once

#include "compaction/model_job.h"
#include "compaction/plan.h"

namespace coppice {

// All that writing a summary needs: a snapshot, safe to take to a worker.
struct SummaryOrder {
    Context context;
    Plan plan;
    Budget budget;
    Utf8 appendix;
    Utf8 instructions;                                     // the user's own
    Compaction::Method first = Compaction::Method::Replay; // each later one is the fallback of the one before
    QString cheaperModel;
};

struct Summary {
    Utf8 text;
    Compaction::Method method = Compaction::Method::Extractive;
    QList<Error> setbacks; // why the methods before it did not do
};

// Always gives a summary, since the last method needs no model. Each method is tried once.
Summary writeSummary(const SummaryOrder &order, const Ask &ask);

// The replay `asked`, moved to the end of `context`, which has grown since. Nothing if it is no replay or cannot fit.
std::optional<Request> replayedFrom(const Context &context, const Budget &budget, const Request &asked);

// What was learnt in `context` from the entry `first` on.
Utf8 writeBranchSummary(const Context &context, const Budget &budget, EntryId first, const Ask &ask);

} // namespace coppice
