#include "ui/transcript/text/text_selection.h"

#include <QClipboard>
#include <QGuiApplication>

namespace coppice {
namespace {

constexpr int endOfRow = std::numeric_limits<int>::max();

} // namespace

TextSelection::TextSelection(QObject *parent) : QObject(parent) {
    connect(this, &TextSelection::modelChanged, this, [this] {
        if (!m_model)
            return;
        connect(m_model, &QAbstractItemModel::rowsInserted, this, &TextSelection::changed, Qt::QueuedConnection);
        connect(m_model, &QAbstractItemModel::rowsRemoved, this, &TextSelection::changed, Qt::QueuedConnection);
        connect(m_model, &QAbstractItemModel::modelReset, this, &TextSelection::changed, Qt::QueuedConnection);
    });
}

TextSelection::End TextSelection::endAt(int row, int position) const {
    return {m_model ? m_model->index(row, 0) : QModelIndex(), position};
}

TextBlock TextSelection::blockAt(int row) const {
    return endAt(row, 0).index.data(blockRole).value<TextBlock>();
}

void TextSelection::begin(int row, int position) {
    m_anchor = endAt(row, position);
    extend(row, position);
}

void TextSelection::extend(int row, int position) {
    m_cursor = endAt(row, position);
    emit changed();
}

void TextSelection::extendOverRow(int row) {
    extend(row, row < m_anchor.index.row() ? 0 : endOfRow);
}

void TextSelection::selectWord(int row, int position) {
    const QString text = blockAt(row).text;
    const auto inWord = [&](int at) {
        return at >= 0 && at < text.size() && (text[at].isLetterOrNumber() || text[at].isMark() || text[at] == u'_');
    };
    int start = position;
    while (inWord(start - 1))
        --start;
    while (inWord(position))
        ++position;
    m_anchor = endAt(row, start);
    extend(row, position);
}

void TextSelection::selectLine(int row, int position) {
    const QString text = blockAt(row).text;
    const qsizetype end = text.indexOf(u'\n', position);
    m_anchor = endAt(row, int(QStringView(text).left(position).lastIndexOf(u'\n')) + 1);
    extend(row, end < 0 ? endOfRow : int(end));
}

void TextSelection::selectRows(int first, int last) {
    m_anchor = endAt(first, 0);
    extend(last, endOfRow);
}

void TextSelection::clear() {
    begin(-1, 0);
}

void TextSelection::copy() const {
    if (!isEmpty())
        QGuiApplication::clipboard()->setText(text());
}

void TextSelection::offer() const {
    if (QClipboard *clipboard = QGuiApplication::clipboard(); !isEmpty() && clipboard->supportsSelection())
        clipboard->setText(text(), QClipboard::Selection);
}

bool TextSelection::isEmpty() const {
    return !m_anchor.index.isValid() || !m_cursor.index.isValid() || m_anchor.place() == m_cursor.place();
}

std::pair<int, int> TextSelection::rangeIn(int row) const {
    const auto first = std::min(m_anchor.place(), m_cursor.place());
    const auto last = std::max(m_anchor.place(), m_cursor.place());
    if (isEmpty() || row < first.first || row > last.first)
        return {0, 0};
    return {row == first.first ? first.second : 0, row == last.first ? last.second : endOfRow};
}

QString TextSelection::text() const {
    QString text;
    const int last = std::max(m_anchor.index.row(), m_cursor.index.row());
    for (int row = std::min(m_anchor.index.row(), m_cursor.index.row()); row <= last; ++row) {
        const TextBlock block = blockAt(row);
        const auto [start, end] = rangeIn(row);
        const QStringView part = QStringView(block.text).left(end).mid(start);
        if (part.isEmpty())
            continue;
        if (!text.isEmpty() && !block.continued)
            text += block.marker.isEmpty() ? u"\n\n"_s : u"\n"_s;
        if (!block.marker.isEmpty() && start == 0 && (!text.isEmpty() || row < last))
            text += u"  "_s.repeated(block.indent - 1) + block.marker + u' ';
        text += part;
    }
    return text;
}

} // namespace coppice
