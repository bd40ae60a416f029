#pragma once

#include "interchange/logs/json.h"
#include "interchange/logs/line_reader.h"

#include <algorithm>

// What the readers of the three formats share.
namespace coppice::logs {

class Problems {
public:
    explicit Problems(QString path) : m_path(std::move(path)) {}

    Problems &add(qint64 line, const QString &message);
    void addUnreadable(const LineReader::Line &line);
    void addUnknown(const LineSpan &line, Json type);

    const QString &path() const { return m_path; }
    const QList<Problem> &list() const { return m_list; }

private:
    QString m_path;
    QList<Problem> m_list;
};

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

inline bool isOneOf(Json value, std::initializer_list<std::string_view> texts) {
    return std::ranges::find(texts, value.view()) != texts.end();
}

bool startsWithOneOf(std::string_view text, std::initializer_list<std::string_view> starts);
// What stands between <tag> and </tag>.
Utf8 insideTag(const Utf8 &text, const QByteArray &tag);
QString titleFrom(QByteArrayView prompt);

// Content that is a string, or blocks of text, images, reasoning and calls as any of the three tools spells them.
Blocks blocksFrom(Json content);
// The first text block of such content for which `wanted` holds.
std::string_view firstText(Json content, bool (*wanted)(std::string_view text));
// Adds such content to a body of any kind that holds blocks or text.
void addContent(Json content, Body &body);

// Text that the other tool put into the conversation, and that no person typed.
Step injectedStep(qint64 time, const Source &source);
Rewrite importedCompaction(qint64 tokensBefore = 0, qint64 tokensAfter = 0);

} // namespace coppice::logs
