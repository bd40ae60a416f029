#pragma once

#include "store/store.h"

#include <QIODevice>

namespace coppice {

class SessionExport;

struct ExportFormat {
    QString name; // as the command line spells it
    QString label;
    QString suffix;
    QString purpose;
    void (*write)(SessionExport &session);
};

// Coppice's own first.
const QList<ExportFormat> &exportFormats();
Result<ExportFormat> exportFormatNamed(const QString &name);

// Writes the session with all its branches, holding one entry in memory at a time.
Result<void> exportSession(const Store &store, SessionId session, const ExportFormat &format, QIODevice &out);
// `file` changes only if the whole export succeeds.
Result<void> exportSession(const Store &store, SessionId session, const ExportFormat &format, const QString &file);

} // namespace coppice
