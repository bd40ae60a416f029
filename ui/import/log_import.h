#pragma once

#include "ui/costs/record_list.h"
#include "ui/workspace/workspace.h"

#include <QFuture>
#include <QThreadPool>
#include <QUrl>

namespace coppice {

struct ImportSummary;

// A folder that holds logs: one of a tool's usual ones, or one that the user chose.
struct LogSource {
    Q_GADGET
    Q_PROPERTY(QString tool MEMBER tool)
    Q_PROPERTY(QString path MEMBER path)
    // Such as "212 logs, 48 MB".
    Q_PROPERTY(QString contents MEMBER contents)
    Q_PROPERTY(bool watched MEMBER watched)

public:
    QString tool;
    QString path;
    QString contents;
    bool watched = false;
};

// The window's imports, one after another on workers. It begins by checking the watched folders.
class LogImport : public QObject {
    Q_OBJECT
    QML_ELEMENT
    Q_PROPERTY(coppice::Workspace *workspace READ workspace WRITE setWorkspace NOTIFY workspaceChanged REQUIRED)
    Q_PROPERTY(coppice::RecordList *sources READ sources CONSTANT)
    // Those of the sources that are not watched, until the user has declined them.
    Q_PROPERTY(coppice::RecordList *offered READ offered CONSTANT)
    // Of an import that the user asked for, or of a check that found something to read.
    Q_PROPERTY(bool running READ isRunning NOTIFY progressed)
    Q_PROPERTY(double progress READ progress NOTIFY progressed)
    Q_PROPERTY(QString progressText READ progressText NOTIFY progressed)
    // These three tell of the last import.
    Q_PROPERTY(QString outcome MEMBER m_outcome NOTIFY outcomeChanged)
    Q_PROPERTY(bool failed MEMBER m_failed NOTIFY outcomeChanged)
    Q_PROPERTY(QStringList problems MEMBER m_problems NOTIFY outcomeChanged)

public:
    using QObject::QObject;
    ~LogImport() override;

    Workspace *workspace() const { return m_workspace; }
    void setWorkspace(Workspace *workspace);
    RecordList *sources() { return &m_sources; }
    RecordList *offered() { return &m_offered; }
    bool isRunning() const { return m_running && (m_running->wasAsked || m_bytes > 0); }
    double progress() const {
        return m_bytes > 0 ? static_cast<double>(m_bytesDone) / static_cast<double>(m_bytes) : 0;
    }
    QString progressText() const;

    // The folders among them are watched from now on.
    Q_INVOKABLE void importUrls(const QList<QUrl> &urls);
    Q_INVOKABLE void importFolder(const QString &path);
    Q_INVOKABLE void stopWatching(const QString &path);
    Q_INVOKABLE void acceptOffer();
    Q_INVOKABLE void declineOffer();
    Q_INVOKABLE void cancel();
    Q_INVOKABLE void dismissOutcome();
    // Looks again at what the folders hold.
    Q_INVOKABLE void survey();

signals:
    void workspaceChanged();
    void progressed();
    void outcomeChanged();
    // Not for a check that found nothing new.
    void ended();

private:
    struct Order {
        QStringList paths;
        bool wasAsked = true;
        std::shared_ptr<std::atomic<bool>> cancelled = std::make_shared<std::atomic<bool>>(false);
    };

    void enqueue(const Order &order);
    void startNext();
    void showProgress(qint64 bytesDone, qint64 bytes);
    void finish(const Result<ImportSummary> &summary);
    void showSessions(const ImportSummary &summary);
    void change(const std::function<Result<void>(const Store &)> &write);

    Workspace *m_workspace = nullptr;
    RecordList m_sources{LogSource::staticMetaObject, this};
    RecordList m_offered{LogSource::staticMetaObject, this};
    QStringList m_offeredPaths;

    QList<Order> m_waiting;
    std::optional<Order> m_running;
    qint64 m_bytesDone = 0;
    qint64 m_bytes = 0;
    QString m_outcome;
    bool m_failed = false;
    QStringList m_problems;
    QThreadPool m_worker;
};

} // namespace coppice
