#pragma once

#include "agent/events.h"

#include <QElapsedTimer>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// What a session's running turn has done so far, so that a pane which opens in mid-turn misses nothing.
class TurnState : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of a session")
    Q_PROPERTY(bool running READ isRunning NOTIFY activityChanged)
    Q_PROPERTY(bool awaitingApproval READ isAwaitingApproval NOTIFY activityChanged)
    Q_PROPERTY(QString description READ description NOTIFY activityChanged)
    Q_PROPERTY(QString detail READ detail NOTIFY activityChanged)
    Q_PROPERTY(QString error READ error NOTIFY noticeChanged)
    Q_PROPERTY(QString warning READ warning NOTIFY noticeChanged)

public:
    using QObject::QObject;

    bool isRunning() const { return m_activity.state != event::Activity::State::Idle; }
    bool isAwaitingApproval() const { return m_activity.state == event::Activity::State::AwaitingApproval; }
    const event::Activity &activity() const { return m_activity; }
    // The activity in a few words, such as "Reading the prompt, 40 %".
    QString description() const;
    QString detail() const { return m_activity.detail; }
    // Such as "12 s · 340 written · 8.2k cached": of the running turn, or else of the last one.
    Q_INVOKABLE QString figures() const;

    // The reply that is not yet an entry, with neighbouring pieces of one kind joined.
    const QList<Delta> &stream() const { return m_stream; }
    // The end of what the running tool has printed.
    const Utf8 &toolOutput() const { return m_toolOutput; }
    const std::optional<ApprovalRequest> &approval() const { return m_approval; }
    const QList<event::QueuedMessage> &queue() const { return m_queue; }

    // Of a command that failed. A failed request is not here, since its entry shows the error.
    QString error() const { return m_error; }
    QString warning() const { return m_warning; }
    Q_INVOKABLE void dismissNotices();

    void receive(const event::Event &event);

signals:
    void activityChanged();
    void streamed(const coppice::Delta &delta);
    void toolPrinted(const coppice::Utf8 &output);
    // The stream and the tool's output became an entry, or are void.
    void streamCleared();
    void approvalChanged();
    void queueChanged();
    void noticeChanged();

private:
    void setActivity(const event::Activity &activity);
    void extendStream(const Delta &delta);
    void clearStream();
    void clearApproval();

    event::Activity m_activity;
    QList<Delta> m_stream;
    Utf8 m_toolOutput;
    std::optional<ApprovalRequest> m_approval;
    QList<event::QueuedMessage> m_queue;
    QString m_error;
    QString m_warning;
    std::optional<Error> m_errorOfLastEntry;

    QElapsedTimer m_clock;
    qint64 m_lastDuration = 0;
    qint64 m_reportedOutput = 0;
    qint64 m_unreportedBytes = 0;
    std::optional<qint64> m_cachedTokens;
};

} // namespace coppice
