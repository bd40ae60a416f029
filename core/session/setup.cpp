#include "session/setup.h"

#include <QByteArrayList>

namespace coppice {

Utf8 Setup::systemText() const {
    QByteArrayList texts;
    for (const PromptSection &section : system)
        texts += section.text;
    return texts.join("\n\n");
}

} // namespace coppice
