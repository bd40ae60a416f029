#include "ui/costs/request_inspector.h"

#include "base/futures.h"
#include "costs/break_wording.h"
#include "costs/request_wording.h"
#include "engine/engine_thread.h"
#include "engine/inspected_body.h"
#include "engine/prices_ahead.h"
#include "reports/sheet.h"

#include <QClipboard>
#include <QDateTime>
#include <QGuiApplication>

namespace coppice {
namespace {

QString formWord(const InspectedPart &part) {
    return part.form == InspectedPart::Form::Whole ? QString() : nameOf(part.form).replace(u'_', u' ');
}

QList<InspectorRow> inspectorRowsOf(const InspectedRequest &inspection) {
    QList<InspectorRow> rows;
    for (const auto &[title, parts] : inspection.groups()) {
        qint64 tokens = 0;
        for (const InspectedPart &part : parts)
            tokens += part.tokens;
        QString heading = u"%1 · %2"_s.arg(title, shortCount(tokens));
        for (const InspectedPart &part : parts)
            rows += {std::exchange(heading, {}),
                     part.name,
                     excerptOf(part.text, 80),
                     shortCount(part.tokens),
                     QString::fromLatin1(part.hash.toHex().left(6)),
                     formWord(part),
                     part.cachedTokens * 2 > part.tokens};
    }
    return rows;
}

// A pruned result is a few tokens, so a cell shows any such part that touches it.
QList<MapCell> mapCellsOf(const InspectedRequest &inspection) {
    constexpr qint64 count = 120;
    const qint64 whole = std::max<qint64>(1, inspection.tokens);
    QList<MapCell> cells(count);
    qint64 start = 0;
    int index = 0;
    for (const auto &[title, parts] : inspection.groups()) {
        for (const InspectedPart &part : parts) {
            for (qint64 at = start * count / whole; at < count && at * whole < (start + part.tokens) * count; ++at)
                if (cells[at].form.isEmpty())
                    cells[at] = {(2 * at + 1) * whole < 2 * count * inspection.request.usage.cacheRead, formWord(part),
                                 part.name, index};
            start += part.tokens;
            ++index;
        }
    }
    return cells;
}

} // namespace

RequestInspector::RequestInspector(QObject *parent) : SessionReading(parent) {
    connect(this, &RequestInspector::choiceChanged, this, &StoreReading::reload);
    for (const auto signal : {&SessionReading::requestEnded, &SessionReading::pathChanged})
        connect(this, signal, this, [this] {
            if (m_entry == noEntry && m_request == 0)
                reload();
        });
}

StoreReading::Job RequestInspector::job() {
    return [this, id = session()->id(), leaf = session()->viewed(), entry = m_entry,
            request = m_request](const Store &store, const Settings &settings) {
        return SessionRecord::read(store, id)
            .and_then([&](const SessionRecord &record) {
                if (request != 0)
                    return inspectRequest(record, request);
                return entry == noEntry ? inspectNext(record, leaf, outlooksFor(record, settings))
                                        : inspectPast(record, entry);
            })
            .map([&](const InspectedRequest &found) -> Show {
                return [this, inspection = std::make_shared<const InspectedRequest>(found),
                        rows = inspectorRowsOf(found), cells = mapCellsOf(found)] {
                    m_parts.fill(rows);
                    m_cells.fill(cells);
                    show(inspection);
                };
            });
    };
}

void RequestInspector::show(const std::shared_ptr<const InspectedRequest> &inspection) {
    m_inspection = inspection;
    const qint64 window = inspection->prompt.setup.model.contextWindow;
    const LedgerRow &request = inspection->request;
    m_shownRequest = static_cast<int>(request.id);
    m_usage = inspection->sent ? headlineOf(request) + u'\n' + usageSentence(request) : usageSentence(request);
    m_fillShare = window > 0 ? static_cast<double>(inspection->tokens) / static_cast<double>(window) : 0;
    m_fill = window > 0 ? tr("%1 % of %2").arg(qRound(100 * m_fillShare)).arg(shortCount(window)) : QString();
    m_expiry =
        inspection->expiresAt == 0
            ? QString()
            : tr("Cached until %1").arg(QDateTime::fromMSecsSinceEpoch(inspection->expiresAt).toString(u"HH:mm"));
    reloadAt(inspection->expiresAt);
    showBreak(*inspection);
}

void RequestInspector::showBreak(const InspectedRequest &inspection) {
    const LedgerRow &request = inspection.request;
    const std::optional<CacheBreak> &broke = request.cacheBreak;
    m_breakHeadline =
        broke ? (inspection.sent ? tr("Cache break: %1") : tr("Will re-read: %1")).arg(headlineOf(*broke)) : QString();
    m_breakPrice = broke ? priceText(broke->tokens, request.breakCost(), request.breakMs()) : QString();
    m_breakPlace = broke ? placeSentence(*broke, inspection.difference) : QString();
    m_breakAdvice = broke ? adviceFor(*broke) : QString();
    const Difference::Excerpt excerpt = inspection.difference.value_or(Difference{}).excerpt();
    m_diffShared = excerpt.shared;
    m_diffBefore = excerpt.before;
    m_diffAfter = excerpt.after;
}

void RequestInspector::openPart(int part) {
    if (!m_inspection)
        return;
    QList<InspectedPart> all;
    for (const auto &[title, parts] : m_inspection->groups())
        all += parts;
    open(all.value(part).name, all.value(part).text);
}

void RequestInspector::openBody() {
    if (m_inspection)
        whenReady(QtConcurrent::run([inspection = m_inspection] { return bodyOf(*inspection); }), this,
                  [this](const QByteArray &body) {
                      open(tr("Request body, %1 bytes").arg(groupedCount(body.size())), body);
                  });
}

void RequestInspector::copyOpenedText() const {
    QGuiApplication::clipboard()->setText(QString::fromUtf8(m_openedText));
}

void RequestInspector::open(const QString &title, const Utf8 &text) {
    constexpr qsizetype longestPiece = 4000;
    m_openedText = text;
    QStringList pieces;
    for (qsizetype at = 0; at < text.size();) {
        const Utf8 piece = headOf(text.mid(at, longestPiece + 1), longestPiece);
        const qsizetype newline = at + piece.size() < text.size() ? piece.lastIndexOf('\n') : -1;
        pieces += QString::fromUtf8(newline < 0 ? piece : piece.first(newline));
        at += newline < 0 ? std::max<qsizetype>(1, piece.size()) : newline + 1;
    }
    emit textReady(title, pieces);
}

} // namespace coppice
