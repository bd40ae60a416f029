#include "ui/changes/change_list.h"

#include "base/futures.h"
#include "checkpoints/checkpoints.h"
#include "engine/engine_thread.h"
#include "ui/transcript/text/diff_blocks.h"

namespace coppice {
namespace {

constexpr qsizetype mostFilesCounted = 300;

// Hands `use` the Result of `work(FileHistory &, const Tree &)`, unless `context` or the session goes first.
template <typename Work, typename Use>
void lookAtFiles(SessionViewModel &session, QObject *context, const Work &work, const Use &use) {
    using Future = QFuture<std::invoke_result_t<Work, FileHistory &, const Tree &>>;
    const auto look = [id = session.id(), work](Engine &engine) {
        Checkpoints *checkpoints = engine.checkpoints(id);
        return checkpoints ? checkpoints->look(work) : Future();
    };
    whenReady(session.engine().call(look), context, [=](const Future &future) { whenReady(future, context, use); });
}

QList<ChangedFile> rowsOf(const QList<RestoredFile> &files, FileHistory &history, qsizetype counted) {
    QList<ChangedFile> rows;
    for (const auto &[change, handEdit] : files) {
        const DiffSize size = rows.size() < counted ? sizeOfDiff(history.diffOf(change).value_or(Utf8())) : DiffSize();
        rows += ChangedFile{.path = shownPath(change.path),
                            .created = !change.before.exists(),
                            .deleted = !change.after.exists(),
                            .added = size.added,
                            .removed = size.removed,
                            .merged = handEdit == RestoredFile::HandEdit::Kept,
                            .conflicts = handEdit == RestoredFile::HandEdit::Conflict,
                            .uncopied = handEdit == RestoredFile::HandEdit::Uncopied};
    }
    return rows;
}

} // namespace

ChangeList::ChangeList(QObject *parent) : QObject(parent) {
    connect(this, &ChangeList::sourceChanged, this, &ChangeList::reload);
}

void ChangeList::setSession(SessionViewModel *session) {
    if (!session)
        return;
    Q_ASSERT(!m_session);
    m_session = session;
    connect(session, &SessionViewModel::viewedChanged, this, &ChangeList::reload);
    connect(session, &SessionViewModel::treeReset, this, &ChangeList::reload);
    connect(session, &SessionViewModel::happened, this, &ChangeList::receive);
    emit sourceChanged();
}

void ChangeList::receive(const event::Event &event) {
    if (std::holds_alternative<event::Settled>(event))
        reload();
}

void ChangeList::reload() {
    m_outdated = true;
    // Queued, so that QML has set every property by then.
    QMetaObject::invokeMethod(this, &ChangeList::start, Qt::QueuedConnection);
}

void ChangeList::start() {
    if (m_busy || !m_outdated || !m_active || !m_session || m_session->folder().isEmpty())
        return;
    m_busy = true;
    m_outdated = false;
    using Listed = std::pair<Found, QList<ChangedFile>>;
    const auto list = [find = query(), counted = m_detailed ? mostFilesCounted : 0](FileHistory &history,
                                                                                    const Tree &tree) {
        return find(history, tree).map([&](const Found &found) {
            return Listed(found, rowsOf(found.files, history, counted));
        });
    };
    lookAtFiles(*m_session, this, list, [this](const Result<Listed> &listed) {
        m_busy = false;
        m_loaded = true;
        m_error = listed ? QString() : listed.error().message;
        std::apply(std::bind_front(&ChangeList::show, this), listed.value_or(Listed()));
        start();
    });
}

void ChangeList::show(const Found &found, const QList<ChangedFile> &rows) {
    const QByteArray chosenPath = m_found.value(m_chosen).change.path;
    m_found = found.files;
    if (found.show)
        found.show();
    m_rows.fill(rows);
    const auto same = std::ranges::find(m_found, chosenPath, [](const RestoredFile &file) { return file.change.path; });
    choose(same == m_found.end() ? 0 : int(same - m_found.begin()));
    emit changed();
}

void ChangeList::choose(int row) {
    m_chosen = std::min(std::max(row, 0), int(m_found.size()) - 1);
    emit chosenChanged();
    if (m_chosen < 0 || !m_detailed || !m_session) {
        showDiff({});
        return;
    }
    const FileChange change = m_found[m_chosen].change;
    lookAtFiles(
        *m_session, this, [change](FileHistory &history, const Tree &) { return history.diffOf(change); },
        [this, change](const Result<Utf8> &diff) {
            if (m_found.value(m_chosen).change == change) // the list already names the file, so the header goes
                showDiff(diff ? QString::fromUtf8(*diff).section(u'\n', 2) : diff.error().message);
        });
}

void ChangeList::showDiff(const QString &diff) {
    if (std::exchange(m_diff, diff) != diff)
        emit diffChanged();
}

} // namespace coppice
