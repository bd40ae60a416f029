#pragma once

#include "base/futures.h"
#include "compaction/sender.h"

#include <QPointer>
#include <QThreadPool>
#include <QtConcurrentRun>

namespace coppice {

// Sends a request and blocks until it has its whole reply, however often it had to give way.
using Ask = std::function<Reply(const Request &request)>;

// Work on a snapshot that asks a model as it goes. It runs on a worker, and its requests go through the engine's
// queue. The engine never waits for it: once the job is destroyed, every question is answered with
// ErrorCode::Cancelled and the result is thrown away.
class ModelJob : public QObject {
    Q_OBJECT

public:
    // `leaf` ends the path that the snapshot was taken from.
    ModelJob(Sender &sender, EntryId leaf);
    ~ModelJob() override;

    // Calls `work(ask)` on a worker, and `use(result)` in this thread. `use` may destroy the job.
    template <typename Work, typename Use>
    void run(Work work, Use use) {
        whenReady(QtConcurrent::run(&pool(), [ask = asker(), work = std::move(work)] { return work(ask); }), this,
                  [this, use = std::move(use)](const auto &result) {
                      QMetaObject::invokeMethod(this, [use, result] { use(result); }, Qt::QueuedConnection);
                  });
    }

    // If a request is waiting for the server, sends `revised(request)` in its place, unless that is nothing.
    void revise(EntryId leaf, const std::function<std::optional<Request>(const Request &)> &revised);
    // From now on the job's requests are live.
    void hurry();
    qint64 writtenBytes() const { return m_writtenBytes; }

private:
    struct Link;
    struct Question {
        Request request;
        std::shared_ptr<QPromise<Reply>> answer;
        Blocks begun; // by attempts that gave way
    };

    static QThreadPool &pool();
    Ask asker() const;
    void send(const Question &question);
    void continueOrAnswer(Reply reply);

    Sender &m_sender;
    EntryId m_leaf;
    std::shared_ptr<Link> m_link;
    Question m_question;
    QPointer<Call> m_call;
    bool m_hurried = false;
    bool m_hasToldOfRetries = false;
    qint64 m_writtenBytes = 0;
};

} // namespace coppice
