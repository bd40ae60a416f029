#pragma once

#include "interchange/logs/json.h"
#include "interchange/logs/line_reader.h"

namespace coppice::logs {

// The troubles of one file.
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

} // namespace coppice::logs
