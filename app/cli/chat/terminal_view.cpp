#include "terminal_view.h"

#include "../console.h"
#include "base/overloaded.h"
#include "conversation.h"

#include <cstdio>

#include <unistd.h>

namespace coppice::cli {

TerminalView::TerminalView() : m_streams(::isatty(STDOUT_FILENO) == 1) {}

void TerminalView::show(const event::Event &event) {
    match(
        event, [&](const event::Appended &appended) { showEntry(*appended.entry); },
        [&](const event::Streamed &streamed) {
            if (m_streams && streamed.delta.kind == Delta::Kind::Text)
                write(streamed.delta.text);
        },
        [&](const event::Activity &activity) {
            if (activity.state == event::Activity::State::Retrying)
                remark(u"! "_s + activity.detail);
            if (activity.progress)
                showReading(*activity.progress);
        },
        [&](const ContextGauge &gauge) { m_gauge = gauge; },
        [&](const RewriteStatus &status) {
            if (status.state != RewriteStatus::State::None)
                remark(u"◆ next context: %1%2"_s.arg(nameOf(status.state),
                                                     status.detail.isEmpty() ? QString() : u". "_s + status.detail));
        },
        [&](const ApprovalRequest &request) { askForApproval(request); },
        [&](const RestorePreview &preview) { showPreview(preview); },
        [&](const Restored &restored) {
            remark(u"± "_s + restored.words() + (restored.undone ? QString() : u" /unrestore undoes it."_s));
        },
        [&](const event::Returned &returned) {
            remark(u"! Not sent: "_s + QString::fromUtf8(textOf(returned.blocks)));
        },
        [&](const event::ToolsChanged &tools) {
            if (tools.waiting)
                remark(u"! The MCP tools have changed. To keep the cache, they wait for the next compaction; /refresh "
                       u"takes them now."_s);
        },
        [&](const event::Warning &warning) { remark(u"! "_s + warning.message); }, [](const auto &) {});
}

void TerminalView::showEntry(const Entry &entry) {
    constexpr qsizetype width = 100;
    if (!m_streams && entry.kind() == Kind::Assistant)
        write(textOf(contentOf(entry)));
    if (m_midLine)
        write("\n");
    for (const ToolCall &call : blocksOf<ToolCall>(contentOf(entry)))
        remark(u"▸ %1 %2"_s.arg(call.tool, excerptOf(call.arguments, width)));
    if (const auto *result = entry.as<ToolResult>(); result && result->outcome != Outcome::Done)
        remark(u"✗ "_s + excerptOf(textOf(result->blocks), width));
    if (const auto *rewrite = entry.as<Rewrite>())
        for (const Replacement &replacement : rewrite->replacements)
            if (replacement.reason == Replacement::Reason::LeftOut)
                remark(u"◆ Entry %1 is left out of the context."_s.arg(replacement.entry));
}

// Only a long read is worth a word, at each quarter of the way.
void TerminalView::showReading(const PrefillProgress &progress) {
    const qint64 unread = progress.total - progress.cached;
    const qint64 quarter = unread < 4000 ? 0 : 4 * (progress.processed - progress.cached) / unread;
    if (std::exchange(m_quartersRead, quarter) < quarter && quarter < 4)
        remark(u"… read %1 of %2 tokens"_s.arg(shortCount(progress.processed), shortCount(progress.total)));
}

void TerminalView::askForApproval(const ApprovalRequest &request) {
    remark(u"? "_s + request.title);
    if (const Utf8 details = (request.command + request.diff).trimmed(); !details.isEmpty())
        remark(QString::fromUtf8(details));
    if (!request.caution.isEmpty())
        remark(u"! "_s + request.caution);
    const QString always = request.always.isEmpty() ? QString() : u"a: always allow %1 here; "_s.arg(request.always);
    ask(u"Allow? [y: once; %1n, or a reason to refuse] "_s.arg(always));
}

void TerminalView::showPreview(const RestorePreview &preview) {
    constexpr qsizetype mostListed = 20;
    if (preview.files.isEmpty()) {
        if (preview.diff)
            remark(u"± The files are as they were at this point."_s);
        return;
    }
    remark(QString::fromUtf8(preview.diff.value_or(Utf8())) + u"± To have the files of this point, /restore would:"_s);
    const qsizetype listed = preview.diff ? preview.files.size() : mostListed;
    for (const RestoredFile &file : preview.files.mid(0, listed)) {
        const QString path = shownPath(file.change.path);
        if (file.handEdit == RestoredFile::HandEdit::Conflict)
            remark(u"  leave %1, which conflicts with your edit (unless you type /restore overwrite)"_s.arg(path));
        else if (file.stays())
            remark(u"  leave %1, which is too large or unreadable"_s.arg(path));
        else
            remark(u"  %1 %2%3"_s.arg(verbOf(file.change), path,
                                      file.handEdit == RestoredFile::HandEdit::Kept ? u", and keep your edit"_s
                                                                                    : QString()));
    }
    if (preview.files.size() > listed)
        remark(u"  and %1 more"_s.arg(preview.files.size() - listed));
    if (!preview.diff)
        remark(u"  /preview shows the diff."_s);
}

void TerminalView::remark(const QString &text) {
    ask(text + u'\n');
}

void TerminalView::ask(const QString &question) {
    std::fputs((std::exchange(m_midLine, false) ? "\n" : "") + withoutControls(question), stderr);
}

void TerminalView::askForMessage(const QString &costs) {
    const qint64 percent = m_gauge.window > 0 ? m_gauge.total() * 100 / m_gauge.window : 0;
    ask(u"\n[%1 % of %2%3] > "_s.arg(percent).arg(shortCount(m_gauge.window), costs));
}

void TerminalView::write(const Utf8 &text) {
    print(withoutControls(QString::fromUtf8(text)));
    m_midLine = text.isEmpty() ? m_midLine : !text.endsWith('\n');
}

} // namespace coppice::cli
