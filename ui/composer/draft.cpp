#include "ui/composer/draft.h"

#include "base/futures.h"
#include "base/overloaded.h"
#include "engine/engine_thread.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QImage>
#include <QLocale>
#include <QMimeData>

namespace coppice {
namespace {

QString asParagraphs(QStringList texts) {
    texts.removeAll(QString());
    return texts.join(u"\n\n");
}

} // namespace

Result<Blocks> writtenMessage(const Store &store, SessionId session, EntryId entry) {
    return store.entries().load(session, {entry}).and_then([&](const QList<EntryPtr> &entries) -> Result<Blocks> {
        Blocks blocks = contentOf(*entries.constFirst());
        for (Block &block : blocks) {
            const auto *text = std::get_if<Text>(&block);
            if (!text || !text->spill)
                continue;
            const Result<Utf8> whole = store.entries().spilled(*text->spill);
            if (!whole)
                return failure(whole.error());
            block = Text{*whole};
        }
        return blocks;
    });
}

QString typedTextOf(const Blocks &message) {
    QStringList texts;
    for (const Text &text : blocksOf<Text>(message))
        if (!attachmentIn(text))
            texts += QString::fromUtf8(text.text);
    return asParagraphs(texts);
}

Draft::Draft(EngineThread &engine, SessionId session, QObject *parent)
    : QAbstractListModel(parent), m_engine(engine), m_session(session) {
    m_saveSoon.setSingleShot(true);
    m_saveSoon.setInterval(400);
    connect(&m_saveSoon, &QTimer::timeout, this, &Draft::save);
    load();
}

Draft::~Draft() {
    if (m_saveSoon.isActive())
        save();
}

QHash<int, QByteArray> Draft::roleNames() const {
    return {{NameRole, "name"}, {SizeRole, "size"}, {PictureRole, "picture"}};
}

int Draft::rowCount(const QModelIndex &parent) const {
    return parent.isValid() ? 0 : int(m_attachments.size());
}

QVariant Draft::data(const QModelIndex &index, int role) const {
    if (!index.isValid())
        return {};
    const Attachment &attachment = m_attachments[index.row()];
    const auto *image = std::get_if<Image>(&attachment.block);
    switch (role) {
    case NameRole:
        return attachment.name;
    case SizeRole:
        return QLocale().formattedDataSize(image ? image->data.size() : textOf({attachment.block}).size(), 0,
                                           QLocale::DataSizeSIFormat);
    case PictureRole:
        return image ? QUrl(u"data:%1;base64,%2"_s.arg(image->mimeType, QString::fromLatin1(image->data.toBase64())))
                     : QUrl();
    default:
        return {};
    }
}

void Draft::setText(const QString &text) {
    if (std::exchange(m_text, text) == text)
        return;
    saveSoon();
    emit changed();
}

bool Draft::isSendable() const {
    return !isAttaching() && (!m_attachments.isEmpty() || !QStringView(m_text).trimmed().isEmpty());
}

Blocks Draft::blocks() const {
    Blocks blocks;
    for (const Attachment &attachment : m_attachments)
        blocks += attachment.block;
    if (!QStringView(m_text).trimmed().isEmpty())
        blocks.prepend(Text{m_text.toUtf8()});
    return blocks;
}

void Draft::attachFiles(const QList<QUrl> &files) {
    for (const QUrl &file : files) {
        if (file.isLocalFile())
            attach(QtConcurrent::run(attachmentOfFile, file.toLocalFile()));
        else
            setText(asParagraphs({m_text, file.toString()}));
    }
}

bool Draft::attachClipboard() {
    const QMimeData *held = QGuiApplication::clipboard()->mimeData();
    if (!held)
        return false;
    if (held->hasUrls() && std::ranges::all_of(held->urls(), &QUrl::isLocalFile)) {
        attachFiles(held->urls());
        return true;
    }
    // A spreadsheet offers its cells as a picture too, and a browser a picture's address.
    if (!held->hasImage() || (held->hasText() && !held->hasUrls()))
        return false;
    attach(QtConcurrent::run(attachmentOfImage, held->imageData().value<QImage>(), tr("Pasted picture")));
    return true;
}

void Draft::detach(int row) {
    if (row < 0 || row >= rowCount())
        return;
    beginRemoveRows({}, row, row);
    m_attachments.removeAt(row);
    endRemoveRows();
    saveSoon();
    emit changed();
}

Blocks Draft::take() {
    const Blocks taken = blocks();
    while (!m_attachments.isEmpty())
        detach(0);
    setText({});
    return taken;
}

void Draft::holdUntilStored(const Blocks &message) {
    m_sent += message;
    save();
}

void Draft::takeBack(const Blocks &message) {
    for (const Block &block : message)
        if (const auto attachment = attachmentIn(block))
            add(*attachment);
    setText(asParagraphs({typedTextOf(message), m_text}));
}

void Draft::receive(const event::Event &event) {
    coppice::match(
        event,
        [this](const event::Appended &appended) {
            // Not by its content, which a spill changes.
            if (appended.entry->as<UserMessage>() && !m_sent.isEmpty())
                release(m_sent.constFirst());
        },
        [this](const event::Queued &queued) {
            if (m_queued.isEmpty() && queued.messages.isEmpty())
                return;
            m_queued = queued.messages;
            for (const event::QueuedMessage &message : queued.messages)
                m_sent.removeOne(message.blocks);
            save();
        },
        [this](const event::Returned &returned) {
            takeBack(returned.blocks);
            release(returned.blocks);
        },
        [](const auto &) {});
}

void Draft::load() {
    const auto read = [session = m_session](Engine &engine) {
        const Sessions sessions = engine.store().sessions();
        return sessions.draft(session).and_then([&](const QString &text) {
            return sessions.draftAttachments(session).map(
                [&](const Blocks &attachments) { return Blocks{Text{text.toUtf8()}} + attachments; });
        });
    };
    whenReady(m_engine.call(read), this, [this](const Result<Blocks> &stored) {
        m_loaded = true;
        if (!stored) {
            emit failed(stored.error().message);
            return;
        }
        m_storedAttachments = stored->sliced(1);
        takeBack(*stored);
    });
}

void Draft::attach(const QFuture<Result<Attachment>> &made) {
    ++m_attaching;
    emit changed();
    whenReady(made, this, [this](const Result<Attachment> &attachment) {
        --m_attaching;
        if (attachment)
            add(*attachment);
        else
            emit failed(attachment.error().message);
        emit changed();
    });
}

void Draft::add(const Attachment &attachment) {
    beginInsertRows({}, rowCount(), rowCount());
    m_attachments += attachment;
    endInsertRows();
    saveSoon();
    emit changed();
}

void Draft::release(const Blocks &message) {
    m_sent.removeOne(Blocks(message));
    save();
}

// The timer is not restarted, or steady typing would never be saved.
void Draft::saveSoon() {
    if (!m_saveSoon.isActive())
        m_saveSoon.start();
}

void Draft::save() {
    m_saveSoon.stop();
    if (!m_loaded) {
        saveSoon();
        return;
    }
    Blocks unsent;
    for (const event::QueuedMessage &message : std::as_const(m_queued))
        unsent += message.blocks;
    for (const Blocks &message : std::as_const(m_sent))
        unsent += message;
    warnUnless(m_engine.call([session = m_session, text = asParagraphs({typedTextOf(unsent), m_text})](Engine &engine) {
        return engine.store().sessions().setDraft(session, text);
    }));

    unsent.removeIf([](const Block &block) { return !attachmentIn(block); });
    for (const Attachment &attachment : std::as_const(m_attachments))
        unsent += attachment.block;
    if (std::exchange(m_storedAttachments, unsent) != unsent)
        warnUnless(m_engine.call([session = m_session, unsent](Engine &engine) {
            return engine.store().sessions().setDraftAttachments(session, unsent);
        }));
}

void Draft::warnUnless(const QFuture<Result<void>> &written) {
    whenReady(written, this, [this](const Result<void> &outcome) {
        if (outcome)
            return;
        m_storedAttachments.reset(); // so that the next save tries again
        emit failed(tr("The draft could not be saved. %1").arg(outcome.error().message));
    });
}

} // namespace coppice
