#pragma once

#include "base/text.h"

#include <concepts>

namespace coppice {

// JSON that is written as it stands.
struct RawJson {
    QByteArray bytes;

    bool operator==(const RawJson &) const = default;
};

// Writes compact JSON in the order given. QJsonDocument sorts keys and rewrites numbers, which would break a cache.
//
//     json.object([&] { json.field("role", "user").key("content").array([&] { json.value(text); }); });
class JsonWriter {
public:
    template <typename Fill>
    JsonWriter &object(Fill fill) {
        return nest('{', fill, '}');
    }
    template <typename Fill>
    JsonWriter &array(Fill fill) {
        return nest('[', fill, ']');
    }
    template <typename T>
    JsonWriter &field(QByteArrayView name, const T &content) {
        return key(name).value(content);
    }

    JsonWriter &key(QByteArrayView name);
    JsonWriter &value(QByteArrayView utf8);
    JsonWriter &value(const Utf8 &text) { return value(QByteArrayView(text)); }
    JsonWriter &value(const char *text) { return value(QByteArrayView(text)); }
    JsonWriter &value(const QString &text) { return value(text.toUtf8()); }
    JsonWriter &value(const RawJson &json) { return token(json.bytes); }
    JsonWriter &value(std::nullptr_t) { return token("null"); }
    JsonWriter &value(bool flag) { return token(flag ? "true" : "false"); }
    JsonWriter &value(double number);
    JsonWriter &value(std::signed_integral auto number) { return token(QByteArray::number(qint64{number})); }

    void reserve(qsizetype bytes) { m_bytes.reserve(bytes); }
    const QByteArray &bytes() const { return m_bytes; }

private:
    template <typename Fill>
    JsonWriter &nest(char open, Fill &fill, char close) {
        token({&open, 1});
        m_needsComma = false;
        fill();
        m_bytes += close;
        m_needsComma = true;
        return *this;
    }
    JsonWriter &token(QByteArrayView bytes);

    QByteArray m_bytes;
    bool m_needsComma = false;
};

} // namespace coppice
