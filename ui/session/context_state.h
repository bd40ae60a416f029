#pragma once

#include "agent/events.h"

#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// How full a session's context is, and how far its next rewrite has come.
class ContextState : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Part of a session")
    // Shares of the model's window, from 0 to 1.
    Q_PROPERTY(double fixedShare READ fixedShare NOTIFY gaugeChanged)
    Q_PROPERTY(double usedShare READ usedShare NOTIFY gaugeChanged)
    Q_PROPERTY(double thresholdShare READ thresholdShare NOTIFY gaugeChanged)
    Q_PROPERTY(QString fill READ fill NOTIFY gaugeChanged)
    Q_PROPERTY(QString breakdown READ breakdown NOTIFY gaugeChanged)
    Q_PROPERTY(Stage stage READ stage NOTIFY rewriteChanged)
    Q_PROPERTY(QString detail READ detail NOTIFY rewriteChanged)
    Q_PROPERTY(QString summary READ summary NOTIFY rewriteChanged)
    // A summary of the branch that was left is being written.
    Q_PROPERTY(bool carrying MEMBER m_carrying NOTIFY carryingChanged)

public:
    // RewriteStatus::State, for QML.
    enum Stage { None, Summarising, Warming, Ready, Applied, Dropped };
    Q_ENUM(Stage)

    using QObject::QObject;

    const ContextGauge &gauge() const { return m_gauge; }
    double fixedShare() const { return shareOf(m_gauge.system + m_gauge.tools); }
    double usedShare() const { return shareOf(m_gauge.total()); }
    double thresholdShare() const { return shareOf(m_gauge.threshold); }
    // Such as "61 % of 131k".
    QString fill() const;
    QString breakdown() const;

    const RewriteStatus &rewrite() const { return m_rewrite; }
    Stage stage() const { return static_cast<Stage>(m_rewrite.state); }
    QString detail() const { return m_rewrite.detail; }
    // Of the compaction that waits.
    QString summary() const { return QString::fromUtf8(m_rewrite.summary); }
    bool isWorking() const { return stage() == Summarising || stage() == Warming || m_carrying; }

    void receive(const event::Event &event);

signals:
    void gaugeChanged();
    void rewriteChanged();
    void carryingChanged();

private:
    double shareOf(qint64 tokens) const;

    ContextGauge m_gauge;
    RewriteStatus m_rewrite;
    bool m_carrying = false;
};

} // namespace coppice
