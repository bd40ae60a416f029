#include "tools/files/text_file.h"

namespace coppice {
namespace {

QString withPlainLineEnds(QString text) {
    return text.contains(u'\n') ? text.replace("\r\n"_L1, "\n"_L1) : text.replace(u'\r', u'\n');
}

} // namespace

// Windows-1252 gives every byte a character, so a file in any older encoding comes through an edit whole.
TextFile::TextFile(const QByteArray &bytes) : m_bytes(bytes) {
    if (const auto marked = QStringConverter::encodingForData(bytes)) {
        m_encoding = QStringConverter::nameForEncoding(*marked);
        m_markBytes = encoded(u"\uFEFF").size();
    } else {
        m_encoding = bytes.isValidUtf8() ? "UTF-8" : "windows-1252";
    }
    m_stored = decoded(QByteArrayView(bytes).sliced(m_markBytes));
    m_text = withPlainLineEnds(m_stored);
}

QByteArray TextFile::encoded(QStringView text) const {
    return QStringEncoder(m_encoding)(text);
}

QString TextFile::decoded(QByteArrayView bytes) const {
    return QStringDecoder(m_encoding, QStringConverter::Flag::ConvertInitialBom)(bytes);
}

qsizetype TextFile::storedIndex(qsizetype index) const {
    if (m_stored.size() == m_text.size())
        return index;
    qsizetype stored = index;
    for (qsizetype at = m_stored.indexOf("\r\n"_L1); at >= 0 && at < stored; at = m_stored.indexOf("\r\n"_L1, at + 2))
        ++stored;
    return stored;
}

QString TextFile::lineEndNear(qsizetype stored) const {
    const qsizetype next = m_stored.indexOf(u'\n', stored);
    const qsizetype feed = next >= 0 ? next : m_stored.lastIndexOf(u'\n');
    if (feed < 0)
        return m_stored.contains(u'\r') ? u"\r"_s : u"\n"_s;
    return feed > 0 && m_stored[feed - 1] == u'\r' ? u"\r\n"_s : u"\n"_s;
}

Result<QByteArray> TextFile::replaced(qsizetype start, qsizetype length, const QString &replacement) const {
    // What old and new have in common keeps its bytes too, which matters where line ends are mixed.
    QStringView before = QStringView(m_text).sliced(start, length);
    QStringView after = replacement;
    qsizetype head = std::ranges::mismatch(before, after).in1 - before.begin();
    if (head > 0 && before[head - 1].isHighSurrogate())
        --head;
    before = before.sliced(head);
    after = after.sliced(head);
    qsizetype tail =
        std::mismatch(before.rbegin(), before.rend(), after.rbegin(), after.rend()).first - before.rbegin();
    if (tail > 0 && before[before.size() - tail].isLowSurrogate())
        --tail;

    const qsizetype from = storedIndex(start + head);
    const qsizetype to = storedIndex(start + length - tail);
    const QString inserted = after.chopped(tail).toString().replace(u'\n', lineEndNear(from));
    if (decoded(encoded(inserted)) != inserted)
        return failure(ErrorCode::BadInput, u"The file's encoding cannot hold the new text."_s);

    const QByteArray kept = m_bytes.left(m_markBytes) + encoded(QStringView(m_stored).first(from));
    const QByteArray removed = encoded(QStringView(m_stored).sliced(from, to - from));
    if (!m_bytes.startsWith(kept + removed))
        return failure(ErrorCode::BadInput, u"The file's encoding is damaged, so it cannot be changed safely."_s);
    return kept + encoded(inserted) + m_bytes.mid(kept.size() + removed.size());
}

} // namespace coppice
