#include "compaction/hold.h"

namespace coppice {

Hold::Hold(Journal &journal)
    : m_journal(journal),
      m_key(u"compaction held %1"_s.arg(journal.session())),
      m_at(journal.store().facts().get(m_key).value_or(QByteArray()).toLongLong()) {}

void Hold::placeAtLeaf() {
    m_at = m_journal.leaf();
    (void)m_journal.store().facts().put(m_key, QByteArray::number(m_at)); // if this fails, it lasts until exit
}

bool Hold::isOnPath() const {
    return m_at != noEntry && m_at >= m_journal.context().lastRewrite() && m_journal.isOnPath(m_at);
}

} // namespace coppice
