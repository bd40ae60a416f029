#pragma once

#include "ui/costs/report_parts.h"
#include "ui/costs/store_reading.h"
#include "ui/workspace/workspace.h"

#include <QUrl>

namespace coppice {

struct Report;

// The report on the Costs page.
class CostReport : public coppice::StoreReading {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Workspace *workspace MEMBER m_workspace NOTIFY workspaceChanged REQUIRED)
    // As the command line takes them: "day,model", a project's folder, and dates that may be empty.
    Q_PROPERTY(QString by MEMBER m_by NOTIFY queryChanged)
    Q_PROPERTY(QString project MEMBER m_project NOTIFY queryChanged)
    Q_PROPERTY(QString since MEMBER m_since NOTIFY queryChanged)
    Q_PROPERTY(QString until MEMBER m_until NOTIFY queryChanged)

    Q_PROPERTY(bool empty READ isEmpty NOTIFY changed)
    Q_PROPERTY(QStringList projects MEMBER m_projects NOTIFY changed)
    Q_PROPERTY(QStringList projectNames MEMBER m_projectNames NOTIFY changed)
    Q_PROPERTY(QString caveats MEMBER m_caveats NOTIFY changed)
    Q_PROPERTY(coppice::RecordList *figures READ figures CONSTANT)
    Q_PROPERTY(coppice::ChartModel *moneyChart READ moneyChart CONSTANT)
    Q_PROPERTY(coppice::ChartModel *tokenChart READ tokenChart CONSTANT)
    Q_PROPERTY(coppice::SheetModel *spending READ spending CONSTANT)
    Q_PROPERTY(coppice::SheetModel *causes READ causes CONSTANT)
    Q_PROPERTY(coppice::SheetModel *dearest READ dearest CONSTANT)

public:
    explicit CostReport(QObject *parent = nullptr);

    bool isEmpty() const;
    RecordList *figures() { return &m_figures; }
    ChartModel *moneyChart() { return &m_moneyChart; }
    ChartModel *tokenChart() { return &m_tokenChart; }
    SheetModel *spending() { return &m_spending; }
    SheetModel *causes() { return &m_causes; }
    SheetModel *dearest() { return &m_dearest; }

    // `format` is "csv", "json", "html" or "pdf".
    Q_INVOKABLE void save(const QUrl &file, const QString &format);

signals:
    void workspaceChanged();
    void queryChanged();
    // Says where, or why not.
    void saveEnded(const QString &message);

protected:
    EngineThread *engine() const override { return m_workspace ? &m_workspace->engine() : nullptr; }
    Job job() override;

private:
    void show(const Report &report);

    Workspace *m_workspace = nullptr;
    QString m_by = u"day"_s;
    QString m_project;
    QString m_since;
    QString m_until;

    std::shared_ptr<const Report> m_report;
    QStringList m_projects;
    QStringList m_projectNames;
    QString m_caveats;
    RecordList m_figures{HeadlineFigure::staticMetaObject, this};
    ChartModel m_moneyChart{this};
    ChartModel m_tokenChart{this};
    SheetModel m_spending{this};
    SheetModel m_causes{this};
    SheetModel m_dearest{this};
};

} // namespace coppice
