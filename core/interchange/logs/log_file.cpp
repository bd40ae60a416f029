#include "interchange/logs/log_file.h"

#include "interchange/logs/codex_history.h"
#include "interchange/logs/reader.h"

namespace coppice::logs {
namespace {

static_assert(LineReader::padding >= simdjson::SIMDJSON_PADDING);

// A file that shows no sign of a known format in so many lines is of another kind.
constexpr qint64 linesToRecognise = 100;

std::optional<Format> formatOf(Json line) {
    const Json type = line["type"];
    if (type == "coppice")
        return Format::Coppice;
    if ((type == "session" && line["id"].exists()) || (type == "message" && line["message"]["role"].exists()))
        return Format::Pi;
    if (type == "session_meta" || type == "response_item" || type == "turn_context" || type == "event_msg" ||
        line["record_type"].exists() || (line["instructions"].exists() && line["timestamp"].exists()))
        return Format::Codex;
    if (type.exists() && (line["sessionId"].exists() || line["parentUuid"].exists() || line["leafUuid"].exists() ||
                          line["snapshot"].exists() || (type == "assistant" && line["message"].isObject())))
        return Format::Claude;
    return std::nullopt;
}

std::unique_ptr<Reader> readerOf(Format format, Problems &problems) {
    return format == Format::Pi       ? piReader(problems)
           : format == Format::Claude ? claudeReader(problems)
                                      : codexReader(problems);
}

} // namespace

Result<LogFile> LogFile::open(const QString &path) {
    return LineReader::open(path).map([&](LineReader lines) { return LogFile(path, std::move(lines)); });
}

Log LogFile::outline(const std::function<bool()> &cancelled) {
    Log log;
    Problems problems(m_paths.at(ownFile));
    std::unique_ptr<Reader> reader;
    qint64 linesRead = 0;
    while (const auto line = m_lines.next()) {
        if (++linesRead % 1024 == 0 && cancelled && cancelled())
            return {};
        if (!reader && linesRead > linesToRecognise)
            break;
        const Json json = Json::parse(line->text);
        if (!json.isObject()) {
            problems.addUnreadable(*line);
            continue;
        }
        const bool isFirst = !reader;
        if (isFirst) {
            log.format = formatOf(json);
            if (log.format == Format::Coppice)
                return log;
            if (!log.format) {
                problems.add(line->span.number, u"Skipped a line of no known format."_s);
                continue;
            }
            reader = readerOf(*log.format, problems);
        }
        reader->read(json, line->span);
        if (isFirst && log.format == Format::Codex)
            readInherited(json, *reader, problems);
    }

    if (reader)
        log.conversations = reader->finish();
    else if (linesRead > 0)
        problems =
            Problems(m_paths.at(ownFile))
                .add(
                    0,
                    u"Skipped: it is not a UTF-8 log of pi, Claude Code, Codex or Coppice, with one JSON object a line."_s);
    if (!m_lines.error().isEmpty())
        problems.add(0, u"It could not be read to its end: %1."_s.arg(m_lines.error()));
    log.conversations.removeIf(
        [](const Conversation &each) { return each.steps.size() < 2 && each.requests.isEmpty(); });
    log.problems = problems.list();
    return log;
}

// The reader gets what a fork that copies would hold: its ancestors' headers, the nearest first, then their lines.
void LogFile::readInherited(Json header, Reader &reader, Problems &problems) {
    QList<qint64> ends{std::numeric_limits<qint64>::max()};
    for (std::optional<HistoryBase> base = historyBaseOf(header); base;) {
        const QString path = findRollout(base->rollout, m_paths.last());
        const bool isNew = !path.isEmpty() && !m_paths.contains(path);
        Result<LineReader> lines = isNew ? LineReader::open(path) : failure(ErrorCode::NotFound);
        const std::optional<LineReader::Line> first = lines ? lines->next() : std::nullopt;
        if (!first) {
            problems.add(1, u"Its earlier history is left out: the log %1 cannot be found or read."_s.arg(
                                excerptOf(base->rollout.toUtf8(), 40)));
            break;
        }
        ends += std::min(base->endOrdinal, ends.last());
        m_paths += path;
        const Json above = Json::parse(first->text);
        if (above["type"] == "session_meta")
            reader.read(above, {});
        base = historyBaseOf(above);
    }
    for (auto file = static_cast<int>(m_paths.size()) - 1; file != ownFile; --file)
        replay(file, ends.at(file), reader);
}

void LogFile::replay(int file, qint64 endOrdinal, Reader &reader) const {
    Result<LineReader> lines = LineReader::open(m_paths.at(file));
    while (auto line = lines ? lines->next() : std::nullopt) {
        const Json json = Json::parse(line->text);
        if (json["ordinal"].count() >= endOrdinal)
            return;
        line->span.file = file;
        if (json.isObject())
            reader.read(json, line->span);
    }
}

QByteArrayView LogFile::reread(const LineSpan &span) {
    if (span.file == ownFile)
        return m_lines.reread(span);
    if (std::exchange(m_inheritedFile, span.file) != span.file) {
        Result<LineReader> lines = LineReader::open(m_paths.at(span.file));
        m_inheritedLines = lines ? std::optional(std::move(*lines)) : std::nullopt;
    }
    return m_inheritedLines ? m_inheritedLines->reread(span) : QByteArrayView();
}

Result<Body> LogFile::bodyOf(const Step &step) {
    Body body = step.body;
    for (const Source &source : step.sources) {
        const Json line = Json::parse(reread(source.line));
        if (!line.isObject())
            return failure(ErrorCode::BadInput, u"It was rewritten while it was being read. Import it again."_s);
        source.fill(line, body);
    }
    return body;
}

} // namespace coppice::logs
