#include "reports/report_charts.h"
#include "reports/report_formats.h"
#include "reports/report_sheet.h"

#include <cmath>

namespace coppice {
namespace {

constexpr QStringView pageTemplate = uR"(<!DOCTYPE html>
<html lang="en"><head><meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>Costs: %1</title>
<style>
body { font-family: Inter, sans-serif; font-size: 13px; color: #1C2027; background-color: #FFFFFF; }
main { display: block; max-width: 900px; margin: 32px auto; padding: 0 16px; overflow-x: auto; }
h1 { font-size: 24px; font-weight: 600; margin-bottom: 4px; }
h2 { font-size: 16px; font-weight: 600; margin-top: 28px; margin-bottom: 8px; }
p { margin-top: 4px; margin-bottom: 4px; }
img { max-width: 100%; height: auto; }
table { border-collapse: collapse; }
th, td { padding: 5px 8px; border-bottom: 1px solid #DADDE3; }
th { color: #59616E; font-weight: 400; }
td.figure { background-color: #F5F6F8; border: 4px solid #FFFFFF; padding: 12px; }
.value { font-size: 22px; font-weight: 600; }
.muted { color: #59616E; }
.number { white-space: nowrap; font-variant-numeric: tabular-nums; }
</style></head>
<body><main><h1>Costs</h1><p class="muted">%1</p>
%2</main></body></html>
)";

constexpr double chartWidth = 900;
constexpr double chartHeight = 190;

QString svgOf(const Chart &chart) {
    constexpr double left = 72;
    constexpr double top = 32;
    constexpr double floor = chartHeight - 22;
    QString svg = uR"(<svg xmlns="http://www.w3.org/2000/svg" width="%1" height="%2" viewBox="0 0 %1 %2" )"
                  uR"(font-family="Inter, sans-serif" font-size="12">)"_s.arg(chartWidth)
                      .arg(chartHeight);
    const auto box = [&](double x, double y, double width, double height, const QString &colour) {
        svg += uR"(<rect x="%1" y="%2" width="%3" height="%4" fill="%5"/>)"_s.arg(x).arg(y).arg(width).arg(height).arg(
            colour);
    };
    const auto write = [&](double x, double y, const QString &anchor, const QString &text) {
        svg += uR"(<text x="%1" y="%2" text-anchor="%3" fill="#59616E">%4</text>)"_s.arg(x).arg(y).arg(
            anchor, text.toHtmlEscaped());
    };
    const QString baseColour = u"#0A736F"_s;
    const QString topColour = u"#DDB040"_s;

    for (const auto &[x, colour, name] :
         {std::tuple{left, baseColour, chart.baseName}, {left + 130, topColour, chart.topName}}) {
        box(x, 4, 10, 10, colour);
        write(x + 16, 13, u"start"_s, name);
    }
    for (const auto &[y, text] :
         {std::pair{top, chart.ceilingText}, {(top + floor) / 2, chart.middleText}, {floor, u"0"_s}}) {
        box(left, y, chartWidth - left, 1, u"#DADDE3"_s);
        write(left - 8, y + 4, u"end"_s, text);
    }

    const double slot = std::min(110.0, (chartWidth - left - 30) / static_cast<double>(chart.bars.size()));
    const double width = std::min(48.0, slot * 0.75);
    const auto labelEvery = static_cast<qsizetype>(std::ceil(100 / slot));
    const double scale = (floor - top) / chart.ceiling;
    for (qsizetype at = 0; at < chart.bars.size(); ++at) {
        const ChartBar &bar = chart.bars[at];
        const double middle = left + slot * (static_cast<double>(at) + 0.5);
        if (bar.base > 0)
            box(middle - width / 2, floor - bar.base * scale, width, bar.base * scale, baseColour);
        if (bar.top > 0)
            box(middle - width / 2, floor - (bar.base + bar.top) * scale, width, bar.top * scale, topColour);
        if (at % labelEvery == 0)
            write(middle, chartHeight - 5, u"middle"_s, bar.label);
    }
    return svg + u"</svg>"_s;
}

QString htmlOf(const Chart &chart) {
    return uR"(<h2>%1</h2><p><img alt="%1" width="%2" height="%3" src="data:image/svg+xml;base64,%4"></p>)"_s.arg(
        chart.title.toHtmlEscaped(), QString::number(chartWidth), QString::number(chartHeight),
        QString::fromLatin1(svgOf(chart).toUtf8().toBase64()));
}

QString htmlOf(const Sheet &sheet) {
    const auto row = [&](const QStringList &cells, const QString &tag, bool bold = false) {
        QString html = u"<tr>"_s;
        for (qsizetype column = 0; column < cells.size(); ++column) {
            const QString text = printable(cells[column]).toHtmlEscaped();
            html += u"<%1 %2>%3</%1>"_s.arg(
                tag, column < sheet.textColumns ? uR"(align="left")"_s : uR"(align="right" class="number")"_s,
                bold ? u"<b>"_s + text + u"</b>"_s : text);
        }
        return html + u"</tr>\n"_s;
    };
    QString html = uR"(<h2>%1</h2><table width="100%" cellspacing="0"><thead>%2</thead>)"_s.arg(
        sheet.title.toHtmlEscaped(), row(sheet.headings, u"th"_s));
    for (const QStringList &cells : sheet.rows)
        html += row(cells, u"td"_s);
    return html + (sheet.total.isEmpty() ? QString() : row(sheet.total, u"td"_s, true)) + u"</table>\n"_s;
}

} // namespace

QByteArray reportAsHtml(const Report &report) {
    QString body = uR"(<table width="100%" cellspacing="0" style="margin-top: 16px; margin-bottom: 8px"><tr>)"_s;
    for (const Figure &figure : figuresOf(report))
        body += uR"(<td class="figure" width="25%"><span class="muted">%1</span><br><span class="value">%2</span><br>)"
                uR"(<span class="muted">%3</span></td>)"_s.arg(
                    figure.label.toHtmlEscaped(), figure.value.toHtmlEscaped(), figure.detail.toHtmlEscaped());
    body += u"</tr></table>\n"_s;
    for (const QString &caveat : caveatsOf(report))
        body += uR"(<p class="muted">%1</p>)"_s.arg(caveat.toHtmlEscaped());
    for (const Chart &chart : chartsOf(report))
        body += htmlOf(chart);
    for (const Sheet &sheet : {causesSheet(report), dearestBreaksSheet(report), spendingSheet(report)})
        if (!sheet.rows.isEmpty())
            body += htmlOf(sheet);
    return pageTemplate.arg(scopeOf(report).toHtmlEscaped(), body).toUtf8();
}

} // namespace coppice
