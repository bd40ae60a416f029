#include "ui/import/exporter.h"

#include "base/futures.h"
#include "engine/engine_thread.h"
#include "interchange/export/export.h"

#include <QStandardPaths>

namespace coppice {
namespace {

QUrl freeFileNamed(const QString &name, const QString &suffix) {
    const QDir documents(QStandardPaths::writableLocation(QStandardPaths::DocumentsLocation));
    const QDir folder = documents.exists() ? documents : QDir::home();
    QString file = name + u'.' + suffix;
    for (int number = 2; folder.exists(file); ++number)
        file = u"%1-%2.%3"_s.arg(name, QString::number(number), suffix);
    return QUrl::fromLocalFile(folder.filePath(file));
}

} // namespace

Exporter::Exporter(QObject *parent) : QObject(parent) {
    QList<ExportChoice> choices;
    for (const ExportFormat &format : exportFormats())
        choices += {format.name, format.label, format.purpose};
    m_formats.fill(choices);
}

QUrl Exporter::suggestExport(const QString &title, const QString &format) const {
    static const QRegularExpression betweenWords(uR"([^\p{L}\p{M}\p{N}]+)"_s);
    const QString name = title.left(50).toLower().split(betweenWords, Qt::SkipEmptyParts).join(u'-');
    return freeFileNamed(name.isEmpty() ? u"session"_s : name,
                         exportFormatNamed(format).value_or(exportFormats().first()).suffix);
}

QUrl Exporter::suggestBackup() const {
    return freeFileNamed(u"coppice-"_s + QDate::currentDate().toString(Qt::ISODate), u"db"_s);
}

void Exporter::exportSession(int session, const QString &format, const QUrl &file) {
    const auto write = [=](const Store &store) {
        return exportFormatNamed(format).and_then([&](const ExportFormat &named) {
            return coppice::exportSession(store, session, named, file.toLocalFile());
        });
    };
    report(m_workspace->engine().read(write), tr("Exported to %1").arg(file.toLocalFile()));
}

void Exporter::backUp(const QUrl &file) {
    report(m_workspace->engine().read([file](const Store &store) { return store.backUp(file.toLocalFile()); }),
           tr("Backed up to %1").arg(file.toLocalFile()));
}

void Exporter::report(const QFuture<Result<void>> &writing, const QString &success) {
    whenReady(writing, this, [this, success](const Result<void> &written) {
        emit ended(written ? success : written.error().message);
    });
}

} // namespace coppice
