#pragma once

#include "interchange/logs/line_reader.h"

#include <functional>

namespace coppice::logs {

// A log of pi, Claude Code or Codex, open for reading only. It is for one thread at a time.
class LogFile {
public:
    static Result<LogFile> open(const QString &path);

    // Reads the whole file, once. Lines that make no sense become problems, and never stop the rest.
    Log outline(const std::function<bool()> &cancelled = {});
    // The step's body with its text.
    Result<Body> bodyOf(const Step &step);

private:
    LogFile(QString path, LineReader lines) : m_path(std::move(path)), m_lines(std::move(lines)) {}

    QString m_path;
    LineReader m_lines;
};

} // namespace coppice::logs
