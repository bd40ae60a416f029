#include "ui/costs/cost_report.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "reports/project_names.h"
#include "reports/report_charts.h"
#include "reports/report_formats.h"
#include "reports/report_sheet.h"
#include "ui/costs/report_pdf.h"

#include <QSaveFile>

namespace coppice {
namespace {

// The newest date first, since the page shows only the start of a long table.
QList<SheetRow> spendingRowsOf(const Report &report, const Sheet &sheet) {
    QList<SheetRow> rows;
    for (qsizetype at = 0; at < sheet.rows.size(); ++at)
        rows += {sheet.rows[at], static_cast<int>(report.rows[at].session)};
    if (const qsizetype date = report.query.dateColumn(); date >= 0)
        std::ranges::stable_sort(rows, std::greater(), [&](const SheetRow &row) { return row.cells[date]; });
    return rows;
}

QList<SheetRow> breakRowsOf(const Sheet &sheet, const QList<ReportedBreak> &targets = {}) {
    QList<SheetRow> rows;
    for (const QStringList &cells : sheet.rows) {
        const ReportedBreak target = targets.value(rows.size());
        rows += {cells, target.canOpen ? static_cast<int>(target.request.session) : 0,
                 static_cast<int>(target.request.node())};
    }
    return rows;
}

QString saveReport(const Report &report, const QString &path, const QString &format) {
    const QHash<QString, QByteArray (*)(const Report &)> formats{
        {u"csv"_s, reportAsCsv}, {u"json"_s, reportAsJson}, {u"pdf"_s, reportAsPdf}};
    QSaveFile file(path);
    if (file.open(QIODevice::WriteOnly) && file.write(formats.value(format, reportAsHtml)(report)) >= 0 &&
        file.commit())
        return CostReport::tr("Saved %1").arg(path);
    return CostReport::tr("Could not save %1: %2").arg(path, file.errorString());
}

} // namespace

CostReport::CostReport(QObject *parent) : StoreReading(parent) {
    connect(this, &CostReport::queryChanged, this, &StoreReading::reload);
    connect(this, &CostReport::workspaceChanged, this, [this] {
        if (!m_workspace)
            return;
        connect(m_workspace, &Workspace::sessionsChanged, this, &StoreReading::reload);
        connect(m_workspace, &Workspace::happened, this, [this](SessionViewModel *, const event::Event &event) {
            if (std::holds_alternative<event::Settled>(event))
                reload();
        });
        reload();
    });
}

bool CostReport::isEmpty() const {
    return !m_report || m_report->total.requests == 0;
}

StoreReading::Job CostReport::job() {
    return [this, asked = ReportQuery::parse(m_by, m_project, m_since, m_until)](const Store &store,
                                                                                 const Settings &settings) {
        (void)store.ledger().priceUnpriced(settings);
        return asked.and_then([&](const ReportQuery &query) { return reportOf(store, query); })
            .map([&](const Report &report) -> Show { return [this, report] { show(report); }; });
    };
}

void CostReport::show(const Report &report) {
    m_report = std::make_shared<const Report>(report);
    m_projects = QStringList{QString(), m_project} + report.projects;
    m_projects.removeDuplicates();
    m_projects.sort();
    const QHash<QString, QString> names = projectNames(m_projects);
    m_projectNames.clear();
    for (const QString &project : std::as_const(m_projects))
        m_projectNames += project.isEmpty() ? tr("All projects") : names.value(project);
    m_caveats = caveatsOf(report).join(u' ');

    QList<HeadlineFigure> figures;
    for (const Figure &figure : figuresOf(report))
        figures += {figure.label, figure.value, figure.detail};
    m_figures.fill(figures);
    const QList<Chart> charts = chartsOf(report);
    m_moneyChart.show(charts.value(charts.size() - 2));
    m_tokenChart.show(charts.value(charts.size() - 1));

    const Sheet spending = spendingSheet(report);
    m_spending.show(spending, spendingRowsOf(report, spending));
    const Sheet causes = causesSheet(report);
    m_causes.show(causes, breakRowsOf(causes));
    const Sheet dearest = dearestBreaksSheet(report);
    m_dearest.show(dearest, breakRowsOf(dearest, report.dearestBreaks));
}

void CostReport::save(const QUrl &file, const QString &format) {
    if (m_report)
        whenReady(QtConcurrent::run(saveReport, *m_report, file.toLocalFile(), format), this,
                  [this](const QString &message) { emit saveEnded(message); });
}

} // namespace coppice
