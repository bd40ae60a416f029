#pragma once

#include "base/text.h"

#include <simdjson.h>

#include <algorithm>
#include <cstring>
#include <optional>
#include <string_view>

namespace coppice::logs {

// A value of the line that was parsed last. Whatever is missing or of another type reads as empty, since the writers
// of logs change their minds.
class Json {
public:
    class Iterator {
    public:
        Iterator() = default;
        explicit Iterator(simdjson::dom::array::iterator position) : m_position(position) {}

        Json operator*() const { return Json(**m_position); }
        void operator++() { ++*m_position; }
        bool operator!=(const Iterator &other) const { return m_position && *m_position != *other.m_position; }

    private:
        std::optional<simdjson::dom::array::iterator> m_position;
    };

    Json() = default;
    explicit Json(simdjson::dom::element element) : m_element(element) {}

    // `padded` is a line of a LineReader. The result lasts until this thread parses another.
    static Json parse(QByteArrayView padded);

    // These run a dozen times a line. Left to itself, the compiler makes a call of each of simdjson's small steps, and
    // of each comparison.
    template <size_t Size>
    [[gnu::flatten, gnu::noinline]] Json operator[](const char (&key)[Size]) const {
        return member({key, Size - 1});
    }
    [[gnu::flatten]] std::string_view view() const { return get<std::string_view>(); }

    Json member(std::string_view key) const {
        simdjson::dom::object object;
        if (m_element && !m_element->get(object))
            for (auto each = object.begin(), last = object.end(); each != last; ++each)
                if (isSame(each.key(), key))
                    return Json(each.value());
        return {};
    }
    bool operator==(std::string_view text) const { return isSame(view(), text); }

    bool exists() const { return m_element.has_value(); }
    bool isString() const { return m_element && m_element->is_string(); }
    bool isNumber() const { return m_element && m_element->is_number(); }
    bool isFlag() const { return m_element && m_element->is_bool(); }
    bool isArray() const { return m_element && m_element->is_array(); }
    bool isObject() const { return m_element && m_element->is_object(); }

    QByteArrayView bytes() const { return view(); }
    Utf8 text() const { return bytes().toByteArray(); }
    QString string() const { return QString::fromUtf8(bytes()); }
    bool flag() const { return get<bool>(); }
    double number() const { return get<double>(); }
    // Never negative, and never so large that sums overflow.
    qint64 count() const;
    // Milliseconds since 1970, from ISO 8601 text or from a number.
    qint64 time() const;
    // The value as compact JSON.
    Utf8 serialised() const;

    // The items of an array.
    Iterator begin() const { return isArray() ? Iterator(get<simdjson::dom::array>().begin()) : Iterator(); }
    Iterator end() const { return isArray() ? Iterator(get<simdjson::dom::array>().end()) : Iterator(); }

    template <typename Visit>
    void forEachMember(Visit visit) const {
        if (isObject())
            for (const auto [key, value] : get<simdjson::dom::object>())
                visit(key, Json(value));
    }

private:
    static bool isSame(std::string_view text, std::string_view constant) {
        return text.size() == constant.size() &&
               (constant.empty() || std::memcmp(text.data(), constant.data(), constant.size()) == 0);
    }

    template <typename T>
    T get() const {
        T value{};
        return m_element && !m_element->get(value) ? value : T{};
    }

    std::optional<simdjson::dom::element> m_element;
};

inline bool isOneOf(Json value, std::initializer_list<std::string_view> texts) {
    return std::ranges::find(texts, value.view()) != texts.end();
}

} // namespace coppice::logs
