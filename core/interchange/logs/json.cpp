#include "interchange/logs/json.h"

#include "base/valid_json.h"

#include <QDateTime>
#include <QJsonDocument>

#include <algorithm>
#include <chrono>

namespace coppice::logs {
namespace {

// The one form that all three tools write. QDateTime takes longer over it than simdjson over the whole line.
std::optional<qint64> usualTime(std::string_view text) {
    constexpr std::string_view shape = "0000-00-00T00:00:00.000Z";
    const auto fits = [](char got, char wanted) { return wanted == '0' ? got >= '0' && got <= '9' : got == wanted; };
    if (!std::ranges::equal(text, shape, fits))
        return std::nullopt;
    const auto number = [&](size_t from, size_t digits) {
        int value = 0;
        for (const char digit : text.substr(from, digits))
            value = value * 10 + (digit - '0');
        return value;
    };
    using namespace std::chrono;
    const sys_days day = year(number(0, 4)) / number(5, 2) / number(8, 2);
    return (day.time_since_epoch() + hours(number(11, 2)) + minutes(number(14, 2)) + seconds(number(17, 2)) +
            milliseconds(number(20, 3)))
        .count();
}

// JavaScript writes what simdjson refuses: half of a surrogate pair where it cut a string, and very long integers.
QByteArray mended(QByteArrayView text) {
    return QJsonDocument::fromJson(toValidJson(text.toByteArray())).toJson(QJsonDocument::Compact);
}

} // namespace

Json Json::parse(QByteArrayView padded) {
    thread_local simdjson::dom::parser parser;
    simdjson::dom::element root;
    if (!parser.parse(padded.data(), padded.size(), false).get(root))
        return Json(root);
    const QByteArray text = mended(padded);
    return parser.parse(text.constData(), text.size()).get(root) ? Json() : Json(root);
}

qint64 Json::count() const {
    // A gateway may pass its counts on as text.
    const double value = isString() ? static_cast<double>(bytes().toLongLong()) : get<double>();
    return static_cast<qint64>(std::clamp(value, 0.0, 1e12));
}

qint64 Json::time() const {
    if (!isString())
        return static_cast<qint64>(std::clamp(get<double>(), 0.0, 1e14));
    if (const auto usual = usualTime(view()))
        return *usual;
    const QDateTime parsed = QDateTime::fromString(string(), Qt::ISODateWithMs);
    return parsed.isValid() ? parsed.toMSecsSinceEpoch() : 0;
}

Utf8 Json::serialised() const {
    return m_element ? QByteArray::fromStdString(simdjson::minify(*m_element)) : Utf8();
}

} // namespace coppice::logs
