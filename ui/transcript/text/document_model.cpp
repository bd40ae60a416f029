#include "ui/transcript/text/document_model.h"

#include "base/futures.h"
#include "ui/transcript/text/diff_blocks.h"
#include "ui/transcript/text/markdown.h"
#include "ui/transcript/text/text_selection.h"

#include <QtConcurrentRun>

namespace coppice {
namespace {

constexpr qsizetype mostCharactersReadAtOnce = 20'000;

TextBlocks blocksOfDocument(const QString &text, DocumentModel::Format format, const QString &language) {
    if (text.isEmpty())
        return {};
    if (format == DocumentModel::Code)
        return outputBlocks(text.toUtf8(), language);
    return format == DocumentModel::Diff ? diffBlocks(text.toUtf8()) : markdownBlocks(text.toUtf8());
}

} // namespace

QHash<int, QByteArray> DocumentModel::roleNames() const {
    return {{TextSelection::blockRole, "block"}};
}

QVariant DocumentModel::data(const QModelIndex &index, int role) const {
    return role == TextSelection::blockRole ? QVariant::fromValue(m_blocks.value(index.row())) : QVariant();
}

void DocumentModel::componentComplete() {
    connect(this, &DocumentModel::sourceChanged, this, &DocumentModel::read);
    read();
}

void DocumentModel::read() {
    const int version = ++m_version;
    if (m_text.size() <= mostCharactersReadAtOnce) {
        show(blocksOfDocument(m_text, m_format, m_language));
        return;
    }
    show({});
    whenReady(QtConcurrent::run(blocksOfDocument, m_text, m_format, m_language), this,
              [this, version](const TextBlocks &blocks) {
                  if (version == m_version)
                      show(blocks);
              });
}

void DocumentModel::show(const TextBlocks &blocks) {
    beginResetModel();
    m_blocks = blocks;
    endResetModel();
}

} // namespace coppice
