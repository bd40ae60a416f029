#include "trials/field_notes.h"

#include "context/tokens.h"

#include <QRandomGenerator>

namespace coppice {

Utf8 fieldNotes(qint64 tokens, quint32 seed) {
    static const QList<QByteArrayList> phrases{
        {"On the north slope", "Beside the old track", "Near the spring", "Along the boundary", "Below the ridge"},
        {"the hazel", "the young ash", "the sweet chestnut", "the willow", "the hornbeam", "the field maple"},
        {"has grown well", "was browsed by deer", "is shaded out", "shows new shoots", "was blown over"},
        {"and should be cut this winter.", "and can wait another year.", "and needs a fence.", "as was expected."},
    };
    QRandomGenerator dice(seed);
    Utf8 text;
    for (qint64 written = 0; written < tokens;) {
        Utf8 sentence;
        for (const QByteArrayList &choices : phrases)
            sentence += choices.at(dice.bounded(choices.size())) + ' ';
        written += estimateTokens(sentence);
        text += sentence;
    }
    return text.trimmed();
}

Utf8 unseenLine() {
    return "Survey " + QByteArray::number(QRandomGenerator::global()->generate64(), 36) + ".\n";
}

} // namespace coppice
