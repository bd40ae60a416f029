#include "ui/costs/report_parts.h"

#include "reports/report_charts.h"
#include "reports/report_sheet.h"

namespace coppice {

void SheetModel::show(const Sheet &sheet, const QList<SheetRow> &rows) {
    constexpr qsizetype firstRows = 31;
    m_title = sheet.title;
    m_headings = sheet.headings;
    m_total = sheet.total;
    m_textColumns = static_cast<int>(sheet.textColumns);
    m_rows = rows;
    m_lengths.fill(0, sheet.headings.size());
    for (const QStringList &cells : sheet.rows + QList{sheet.headings, sheet.total})
        for (qsizetype column = 0; column < cells.size(); ++column)
            m_lengths[column] = std::max(m_lengths[column], static_cast<int>(cells[column].size()));
    fill(rows.mid(0, firstRows));
    emit changed();
}

void SheetModel::showMore() {
    constexpr qsizetype moreRows = 100;
    fill(m_rows.mid(0, count() + moreRows));
    emit changed();
}

void ChartModel::show(const Chart &chart) {
    m_title = chart.title;
    m_lowerName = chart.baseName;
    m_upperName = chart.topName;
    m_ticks = {chart.ceilingText, chart.middleText, u"0"_s};
    QList<ChartColumn> columns;
    for (const ChartBar &bar : chart.bars)
        columns += {bar.label, bar.detail, bar.base / chart.ceiling, bar.top / chart.ceiling};
    fill(columns);
    emit changed();
}

} // namespace coppice
