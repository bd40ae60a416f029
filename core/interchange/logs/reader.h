#pragma once

#include "interchange/logs/content.h"
#include "interchange/logs/problems.h"

// What the readers of the three formats share.
namespace coppice::logs {

class Reader {
public:
    virtual ~Reader() = default;

    virtual void read(Json line, const LineSpan &span) = 0;
    virtual QList<Conversation> finish() = 0;
};

std::unique_ptr<Reader> piReader(Problems &problems);
std::unique_ptr<Reader> claudeReader(Problems &problems);
std::unique_ptr<Reader> codexReader(Problems &problems);

// The id of a line, or the zero hash if there is none.
inline Hash idOf(Json id) {
    return id.view().empty() ? Hash() : Hash::of(id.bytes());
}

bool startsWithOneOf(std::string_view text, std::initializer_list<std::string_view> starts);
// What stands between <tag> and </tag>.
Utf8 insideTag(const Utf8 &text, const QByteArray &tag);
QString titleFrom(QByteArrayView prompt);

// Text that the other tool put into the conversation, and that no person typed.
Step injectedStep(qint64 time, const Source &source);
Rewrite importedCompaction(qint64 tokensBefore = 0, qint64 tokensAfter = 0);

} // namespace coppice::logs
