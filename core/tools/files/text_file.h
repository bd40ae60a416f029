#pragma once

#include "base/result.h"
#include "base/text.h"

#include <QStringConverter>

namespace coppice {

// A file's text as the model sees it, with no byte-order mark and with "\n" for every line end, and the way back to
// the file's own bytes.
class TextFile {
public:
    explicit TextFile(const QByteArray &bytes = {});

    const QString &text() const { return m_text; }
    bool isBinary() const { return m_text.contains(QChar::Null); }

    // The file with `length` characters of text() at `start` replaced. Every other byte stays as it was, and the new
    // text takes the encoding and line ends that it finds.
    Result<QByteArray> replaced(qsizetype start, qsizetype length, const QString &replacement) const;

private:
    QByteArray encoded(QStringView text) const;
    QString decoded(QByteArrayView bytes) const;
    qsizetype storedIndex(qsizetype index) const;
    QString lineEndNear(qsizetype stored) const;

    QByteArray m_bytes;
    const char *m_encoding = nullptr;
    qsizetype m_markBytes = 0;
    QString m_stored; // with the file's own line ends
    QString m_text;
};

} // namespace coppice
