#pragma once

#include "agent/events.h"

namespace coppice::cli {

// Shows a session on a terminal: the model's words on standard output, and all else on standard error.
class TerminalView {
public:
    void show(const event::Event &event);
    // One line of its own.
    void remark(const QString &text);
    void ask(const QString &question);
    void askForMessage(const QString &costs);

private:
    void showReading(const PrefillProgress &progress);
    void showEntry(const Entry &entry);
    void askForApproval(const ApprovalRequest &request);
    void showPreview(const RestorePreview &preview);
    void write(const Utf8 &text);

    ContextGauge m_gauge;
    qint64 m_quartersRead = 0;
    bool m_midLine = false;
};

} // namespace coppice::cli
