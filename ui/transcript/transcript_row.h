#pragma once

#include "session/entry.h"
#include "ui/transcript/text/text_block.h"

#include <QSet>

namespace coppice {

// The kinds and tones of rows, for QML.
class RowLook : public QObject {
    Q_OBJECT
    QML_ELEMENT
    QML_UNCREATABLE("Only enums")

public:
    enum Kind : quint8 {
        Siblings, // switches between the branches that begin here
        Request,  // the head of a user's message
        Message,  // a block of a user's message
        Reply,    // a block of a reply
        Byline,   // below a reply
        Fold,     // one line that opens
        Detail,   // a block of an open fold
        Picture,
        Failure,
        CacheBreak, // below its open fold
    };
    Q_ENUM(Kind)

    enum Tone : quint8 { Plain, Accent, Warning, Danger, Quiet };
    Q_ENUM(Tone)

    // What a fold offers besides opening. With Session, the row's part is the session to open.
    enum Offer : quint8 { Nothing, WholeText, Summary, Undo, Session };
    Q_ENUM(Offer)
};

// A part of an entry that can be opened.
using FoldKey = std::pair<EntryId, int>;

struct TranscriptRow {
    RowLook::Kind kind = RowLook::Reply;
    EntryId entry = noEntry; // none while the reply streams
    int part = 0;
    TextBlock block;

    QString icon;
    QString title;
    QString detail;
    QString badge;
    RowLook::Tone tone = RowLook::Plain;
    RowLook::Offer offer = RowLook::Nothing;
    QByteArray picture;

    bool foldable = false;
    bool open = false;
    bool forgotten = false; // the model no longer sees it
    bool inCard = false;    // a user's message is drawn on a card
    bool endsCard = false;

    FoldKey foldKey() const { return {entry, part}; }
    bool standsFor(const TranscriptRow &old) const {
        return kind == old.kind && (old.entry == noEntry || (entry == old.entry && part == old.part));
    }

    bool operator==(const TranscriptRow &) const = default;
};

using TranscriptRows = QList<TranscriptRow>;

// One row like `like` for each block.
TranscriptRows rowsOfBlocks(const TextBlocks &blocks, TranscriptRow like);

// "312 B", "31 kB" or "2.4 MB".
QString sizeInWords(qint64 bytes);

} // namespace coppice
