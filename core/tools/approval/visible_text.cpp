#include "tools/approval/visible_text.h"

#include "base/text.h"

#include <QRegularExpression>

namespace coppice {

QString withNothingHidden(const QString &text) {
    static const QRegularExpression unseen(uR"([^\P{Cc}\n\t]|[\p{Cf}\p{Zl}\p{Zp}])"_s);
    QString shown;
    qsizetype end = 0;
    for (const QRegularExpressionMatch &match : unseen.globalMatch(text)) {
        shown += QStringView(text).sliced(end, match.capturedStart() - end);
        shown += QString::asprintf("<U+%04X>", match.capturedView().toUcs4().first());
        end = match.capturedEnd();
    }
    return shown + text.mid(end);
}

} // namespace coppice
