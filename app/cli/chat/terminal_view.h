#pragma once

#include "agent/events.h"

namespace coppice::cli {

// Shows a session on a terminal: the model's words on standard output, and all else on standard error.
class TerminalView {
public:
    TerminalView();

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
    bool m_streams; // a pipe gets a reply once it is stored, since an attempt that is cut cannot be taken back
};

} // namespace coppice::cli
