#include "interchange/logs/log_file.h"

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
    Problems problems(m_path);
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
        if (!reader) {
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
    }

    if (reader)
        log.conversations = reader->finish();
    else if (linesRead > 0)
        problems = Problems(m_path).add(
            0, u"Skipped: it is not a UTF-8 log of pi, Claude Code, Codex or Coppice, with one JSON object a line."_s);
    if (!m_lines.error().isEmpty())
        problems.add(0, u"It could not be read to its end: %1."_s.arg(m_lines.error()));
    log.conversations.removeIf(
        [](const Conversation &each) { return each.steps.size() < 2 && each.requests.isEmpty(); });
    log.problems = problems.list();
    return log;
}

Result<Body> LogFile::bodyOf(const Step &step) {
    Body body = step.body;
    for (const Source &source : step.sources) {
        const Json line = Json::parse(m_lines.reread(source.line));
        if (!line.isObject())
            return failure(ErrorCode::BadInput, u"It was rewritten while it was being read. Import it again."_s);
        source.fill(line, body);
    }
    return body;
}

} // namespace coppice::logs
