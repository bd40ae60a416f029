#include "session/block.h"

#include <QByteArrayList>

namespace coppice {

Utf8 textOf(const Blocks &blocks) {
    QByteArrayList texts;
    for (const Text &block : blocksOf<Text>(blocks))
        texts += block.text;
    return texts.size() == 1 ? texts.first() : texts.join("\n\n");
}

} // namespace coppice
