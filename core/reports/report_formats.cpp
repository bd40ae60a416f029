#include "reports/report_formats.h"

#include "reports/project_names.h"
#include "reports/report_sheet.h"

#include <QDateTime>

namespace coppice {
namespace {

// The columns of CSV and the members of JSON. An empty value is unknown.
QList<std::pair<const char *, QByteArray>> exactFieldsOf(const Totals &totals) {
    const auto seconds = [](qint64 milliseconds) {
        return QByteArray::number(static_cast<double>(milliseconds) / 1000, 'f', 3);
    };
    const auto dollars = [](std::optional<Money> amount) { return amount ? amount->toDecimal() : QByteArray(); };
    const auto partOfCost = [&](Money part) { return totals.knownCost() ? part.toDecimal() : QByteArray(); };
    const std::optional<double> hitRate = totals.hitRate();
    return {{"requests", QByteArray::number(totals.requests)},
            {"uncached_input", QByteArray::number(totals.uncachedInput)},
            {"cache_read", QByteArray::number(totals.cacheRead)},
            {"cache_write", QByteArray::number(totals.cacheWrite + totals.cacheWriteLong)},
            {"cache_write_1h", QByteArray::number(totals.cacheWriteLong)},
            {"output", QByteArray::number(totals.output)},
            {"dollars", dollars(totals.knownCost())},
            {"unpriced_requests", QByteArray::number(totals.unpricedRequests)},
            {"dollars_reported", partOfCost(totals.reported)},
            {"dollars_computed", partOfCost(totals.computed)},
            {"dollars_estimated", partOfCost(totals.estimated)},
            {"requests_without_rates", QByteArray::number(totals.requestsWithoutRates)},
            {"dollars_saved", dollars(totals.knownSaving())},
            {"hit_rate", hitRate ? QByteArray::number(*hitRate, 'f', 4) : QByteArray()},
            {"seconds", totals.milliseconds > 0 ? seconds(totals.milliseconds) : QByteArray()},
            {"breaks", QByteArray::number(totals.breaks)},
            {"break_tokens", QByteArray::number(totals.breakTokens)},
            {"break_dollars", dollars(totals.knownBreakCost())},
            {"break_seconds", totals.milliseconds > 0 ? seconds(totals.breakMs) : QByteArray()}};
}

void writeTotals(JsonWriter &json, const Totals &totals) {
    for (const auto &[name, value] : exactFieldsOf(totals))
        json.field(name, RawJson{value.isEmpty() ? "null" : value});
}

// The dimensions' names with the row's values; a session's title follows its id.
QList<std::pair<QString, QString>> keyFieldsOf(const Report &report, const ReportRow &row) {
    QList<std::pair<QString, QString>> fields;
    for (qsizetype at = 0; at < report.query.by.size(); ++at) {
        fields += {nameOf(report.query.by[at]), row.key.value(at)};
        if (report.query.by[at] == Dimension::Session)
            fields += {u"title"_s, row.labels.value(at)};
    }
    return fields;
}

void writeBreak(JsonWriter &json, const ReportedBreak &dear) {
    const LedgerRow &request = dear.request;
    const CacheBreak broke = request.cacheBreak.value_or(CacheBreak{});
    json.field("session", QString::number(request.session)).field("title", dear.title);
    json.field("entry", QString::number(request.node()));
    json.field("time", QDateTime::fromMSecsSinceEpoch(request.time, Qt::UTC).toString(Qt::ISODate));
    json.field("cause", nameOf(broke.cause)).field("where", broke.where).field("tokens", broke.tokens);
    json.field("dollars", RawJson{request.rates ? request.breakCost().toDecimal() : "null"});
}

// Quotes do not stop a spreadsheet from running a formula; a leading apostrophe does.
QByteArray csvText(const QString &text) {
    const QString line = printable(text).trimmed();
    const bool looksLikeFormula = !line.isEmpty() && u"=+-@＝＋－＠"_s.contains(line.front());
    return '"' + QByteArray(looksLikeFormula ? "'" : "") + line.toUtf8().replace('"', "\"\"") + '"';
}

// A project that matches nothing is most often mistyped.
QString whyEmpty(const Report &report) {
    if (report.projects.isEmpty())
        return u"No requests."_s;
    QStringList names = projectNames(report.projects).values();
    names.sort();
    return u"No requests for that project. These have some: %1."_s.arg(printable(names.join(u", ")));
}

} // namespace

QByteArray reportAsTable(const Report &report) {
    QString text = printable(scopeOf(report)) + u"\n\n"_s;
    if (report.total.requests == 0)
        return (text + whyEmpty(report) + u'\n').toUtf8();
    text += toPlainText(spendingSheet(report)) + u'\n';
    for (const Figure &figure : figuresOf(report))
        text += u"%1 %2 (%3)\n"_s.arg((figure.label + u':').leftJustified(21), figure.value, figure.detail);
    for (const Sheet &sheet : {causesSheet(report), dearestBreaksSheet(report)})
        if (!sheet.rows.isEmpty())
            text += u'\n' + sheet.title + u'\n' + toPlainText(sheet);
    text += u'\n';
    for (const QString &caveat : caveatsOf(report))
        text += printable(caveat) + u'\n';
    return text.toUtf8();
}

QByteArray reportAsJson(const Report &report) {
    JsonWriter json;
    json.object([&] {
        json.key("total").object([&] {
            writeTotals(json, report.total);
            json.field("dollars_api_equivalent", RawJson{report.subscriptions.toDecimal()});
        });
        json.key("rows").array([&] {
            for (const ReportRow &row : report.rows)
                json.object([&] {
                    json.field("key", row.key.join(u" / "));
                    for (const auto &[name, value] : keyFieldsOf(report, row))
                        json.field(name.toUtf8(), value);
                    writeTotals(json, row.totals);
                });
        });
        json.key("causes").array([&] {
            for (const CacheBreak::Cause cause : report.causes.keys())
                json.object([&] { writeTotals(json.field("cause", nameOf(cause)), report.causes[cause]); });
        });
        json.key("dearest_breaks").array([&] {
            for (const ReportedBreak &dear : report.dearestBreaks)
                json.object([&] { writeBreak(json, dear); });
        });
        json.key("notes").array([&] {
            for (const QString &caveat : caveatsOf(report))
                json.value(caveat);
        });
    });
    return json.bytes() + '\n';
}

QByteArray reportAsCsv(const Report &report) {
    QByteArrayList headings;
    for (const auto &[name, value] : keyFieldsOf(report, {}))
        headings += name.toUtf8();
    for (const auto &[name, value] : exactFieldsOf({}))
        headings += QByteArray(name);
    QByteArray csv = "\xEF\xBB\xBF" + headings.join(',') + "\r\n";

    for (const ReportRow &row : report.rows) {
        QByteArrayList cells;
        for (const auto &[name, value] : keyFieldsOf(report, row))
            cells += csvText(value);
        for (const auto &[name, value] : exactFieldsOf(row.totals))
            cells += value;
        csv += cells.join(',') + "\r\n";
    }
    return csv;
}

} // namespace coppice
