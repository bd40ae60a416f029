#pragma once

#include "interchange/logs/line_reader.h"

#include <functional>

namespace coppice::logs {

class Problems;
class Reader;

// A log of pi, Claude Code or Codex, open for reading only. It is for one thread at a time.
class LogFile {
public:
    static Result<LogFile> open(const QString &path);

    // Reads the whole file, once. Lines that make no sense become problems, and never stop the rest.
    Log outline(const std::function<bool()> &cancelled = {});
    // The step's body with its text.
    Result<Body> bodyOf(const Step &step);

private:
    LogFile(QString path, LineReader lines) : m_paths{std::move(path)}, m_lines(std::move(lines)) {}

    void readInherited(Json header, Reader &reader, Problems &problems);
    void replay(int file, qint64 endOrdinal, Reader &reader) const;
    QByteArrayView reread(const LineSpan &span);

    QStringList m_paths; // by LineSpan::file
    LineReader m_lines;
    std::optional<LineReader> m_inheritedLines; // one at a time, as a thread may span hundreds of files
    int m_inheritedFile = ownFile;
};

} // namespace coppice::logs
