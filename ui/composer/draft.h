#pragma once

#include "agent/events.h"
#include "ui/composer/attachment.h"

#include <QAbstractListModel>
#include <QFuture>
#include <QTimer>
#include <QUrl>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

class EngineThread;

// What the user is writing to one session; its rows are the attachments. It is kept in the store together with
// what was sent or queued but is not yet an entry, so a crash loses none of it.
class Draft : public QAbstractListModel {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Comes from Drafts")
    Q_PROPERTY(QString text READ text WRITE setText NOTIFY changed)
    Q_PROPERTY(bool sendable READ isSendable NOTIFY changed)
    // Those that are still being read count too.
    Q_PROPERTY(bool hasAttachments READ hasAttachments NOTIFY changed)
    Q_PROPERTY(bool attaching READ isAttaching NOTIFY changed)

public:
    enum Role { NameRole = Qt::UserRole, SizeRole, PictureRole };

    Draft(EngineThread &engine, SessionId session, QObject *parent = nullptr);
    ~Draft() override;

    QHash<int, QByteArray> roleNames() const override;
    int rowCount(const QModelIndex &parent = {}) const override;
    QVariant data(const QModelIndex &index, int role) const override;

    QString text() const { return m_text; }
    void setText(const QString &text);
    bool hasAttachments() const { return isAttaching() || !m_attachments.isEmpty(); }
    bool isAttaching() const { return m_attaching > 0; }
    bool isSendable() const;
    Blocks blocks() const;

    Q_INVOKABLE void attachFiles(const QList<QUrl> &files);
    // False if the clipboard holds only text, which the field then pastes itself.
    Q_INVOKABLE bool attachClipboard();
    Q_INVOKABLE void detach(int row);

    // Empties the draft, and gives what it held.
    Blocks take();
    // Keeps a message's text stored until the session has it.
    void holdUntilStored(const Blocks &message);
    // Puts a message before whatever has been typed since.
    void takeBack(const Blocks &message);
    void receive(const event::Event &event);

signals:
    void changed();
    void failed(const QString &message);

private:
    void load();
    void attach(const QFuture<Result<Attachment>> &made);
    void add(const Attachment &attachment);
    void release(const Blocks &message);
    void saveSoon();
    void save();
    void warnUnless(const QFuture<Result<void>> &written);

    EngineThread &m_engine;
    SessionId m_session;
    QString m_text;
    QList<Attachment> m_attachments;
    int m_attaching = 0;
    QList<Blocks> m_sent;
    QList<event::QueuedMessage> m_queued;
    std::optional<Blocks> m_storedAttachments; // nothing if a write failed
    bool m_loaded = false;
    QTimer m_saveSoon;
};

// A stored message as it was written, with each spill whole again.
Result<Blocks> writtenMessage(const Store &store, SessionId session, EntryId entry);

// What was typed in a message, without its attachments.
QString typedTextOf(const Blocks &message);

} // namespace coppice
