#include "inspection_text.h"

#include "costs/break_wording.h"
#include "costs/request_wording.h"
#include "reports/sheet.h"

#include <QDateTime>

namespace coppice::cli {
namespace {

QString titleOf(const InspectedRequest &inspection) {
    const LedgerRow &request = inspection.request;
    const QString place = (request.produced != noEntry ? u"for entry %1"_s : u"after entry %1"_s).arg(request.node());
    if (inspection.sent)
        return u"Request %1: %2, %3"_s.arg(QString::number(request.id), headlineOf(request), place);
    return (request.produced != noEntry ? u"The request "_s : u"The next request "_s) + place;
}

QStringList linesAbout(const InspectedRequest &inspection, const CacheBreak &broke) {
    const LedgerRow &request = inspection.request;
    QStringList lines{QString(), (inspection.sent ? u"Cache break: "_s : u"Will re-read: "_s) + headlineOf(broke),
                      priceText(broke.tokens, request.breakCost(), request.breakMs()),
                      placeSentence(broke, inspection.difference)};
    if (inspection.difference) {
        const Difference::Excerpt excerpt = inspection.difference->excerpt();
        if (!excerpt.shared.isEmpty())
            lines += u"  "_s + excerpt.shared;
        lines += {u"- "_s + excerpt.before, u"+ "_s + excerpt.after};
    }
    return lines << adviceFor(broke);
}

} // namespace

QByteArray inspectionAsText(const InspectedRequest &inspection) {
    const LedgerRow &request = inspection.request;
    QString text;
    for (const auto &[title, parts] : inspection.groups()) {
        Sheet sheet{.headings = {title, u"Fingerprint"_s, u"Form"_s, u"Bytes"_s, u"Tokens"_s, u"Cached"_s},
                    .textColumns = 3};
        for (const InspectedPart &part : parts)
            sheet.rows += {part.name,
                           QString::fromLatin1(part.hash.toHex().left(8)),
                           nameOf(part.form),
                           groupedCount(part.text.size()),
                           groupedCount(part.tokens),
                           request.usage.cacheReported ? groupedCount(part.cachedTokens) : u"?"_s};
        if (!parts.isEmpty())
            text += toPlainText(sheet) + u'\n';
    }
    QStringList lines{titleOf(inspection) + u", to "_s + inspection.prompt.setup.model.id, usageSentence(request)};
    if (inspection.expiresAt > 0)
        lines += u"Cached until "_s + QDateTime::fromMSecsSinceEpoch(inspection.expiresAt).toString(u"HH:mm");
    if (request.cacheBreak)
        lines += linesAbout(inspection, *request.cacheBreak);
    for (const QString &line : std::as_const(lines))
        text += printable(line) + u'\n';
    return text.toUtf8();
}

QByteArray requestsAsText(const QList<LedgerRow> &requests) {
    Sheet sheet{.headings = {u"Request"_s, u"Entry"_s, u"What"_s, u"Used"_s, u"Cache break"_s}, .textColumns = 5};
    for (const LedgerRow &request : requests)
        sheet.rows += {QString::number(request.id), QString::number(request.node()), headlineOf(request),
                       usageSentence(request), request.cacheBreak ? headlineOf(*request.cacheBreak) : QString()};
    return toPlainText(sheet).toUtf8();
}

} // namespace coppice::cli
