#include "session/entry_json.h"

#include "session/entry_fields.h"

#include <simdjson.h>

namespace coppice {
namespace {

class EntryWriter {
public:
    explicit EntryWriter(JsonWriter &json) : m_json(json) {}

    template <typename T>
    const EntryWriter &operator()(const char *name, const T &value) const {
        if (!isEmpty(value)) {
            m_json.key(name);
            write(value);
        }
        return *this;
    }

    void write(const QByteArray &bytes) const {
        if (bytes.isValidUtf8())
            m_json.value(bytes);
        else
            m_json.object([&] { m_json.field("base64", RawJson{'"' + bytes.toBase64() + '"'}); });
    }
    void write(const RawJson &json) const { write(json.bytes); }
    void write(const Hash &hash) const { m_json.value(hash.toHex()); }
    void write(ErrorCode code) const { m_json.value(nameOf(code)); }

    template <typename T>
    void write(const std::optional<T> &value) const {
        if (value)
            write(*value);
    }
    template <typename T>
    void write(const QList<T> &list) const {
        m_json.array([&] {
            for (const T &item : list)
                write(item);
        });
    }
    template <typename... Types>
    void write(const std::variant<Types...> &variant) const {
        m_json.object([&] {
            m_json.field("type", fields::namesOf(variant).at(variant.index()));
            std::visit([&](const auto &value) { fields::describe(value, *this); }, variant);
        });
    }
    template <typename T>
    void write(const T &value) const {
        if constexpr (std::is_enum_v<T>)
            m_json.value(fields::namesOf(value).at(static_cast<size_t>(value)));
        else if constexpr (std::is_arithmetic_v<T> || std::is_same_v<T, QString>)
            m_json.value(value);
        else
            m_json.object([&] { fields::describe(value, *this); });
    }

private:
    template <typename T>
    static bool isEmpty(const T &value) {
        if constexpr (std::is_same_v<T, RawJson>)
            return value.bytes.isEmpty();
        else if constexpr (requires { value.has_value(); })
            return !value.has_value();
        else if constexpr (requires { value.isEmpty(); })
            return value.isEmpty();
        else
            return false;
    }

    JsonWriter &m_json;
};

// Throws simdjson_error at the first value that does not fit. An absent field keeps its default.
class EntryReader {
public:
    using Element = simdjson::dom::element;

    explicit EntryReader(Element json) : m_object(json) {}

    template <typename T>
    const EntryReader &operator()(const char *name, T &value) const {
        if (Element json; m_object[name].get(json) == simdjson::SUCCESS && !json.is_null())
            read(json, value);
        return *this;
    }

    static void read(Element json, QByteArray &bytes) {
        bytes = json.is_object() ? QByteArray::fromBase64(textOf(json["base64"]).toByteArray())
                                 : textOf(json).toByteArray();
    }
    static void read(Element json, QString &text) { text = QString::fromUtf8(textOf(json)); }
    static void read(Element json, RawJson &raw) { read(json, raw.bytes); }
    static void read(Element json, Hash &hash) { hash = Hash::fromHex(textOf(json)); }
    static void read(Element json, bool &flag) { flag = json.get_bool(); }
    static void read(Element json, qint64 &number) { number = json.get_int64().value(); }
    static void read(Element json, double &number) { number = json.get_double(); }
    static void read(Element json, ErrorCode &code) {
        const QString name = QString::fromUtf8(textOf(json));
        for (int at = 0; at <= static_cast<int>(ErrorCode::SpendingCap); ++at)
            if (nameOf(static_cast<ErrorCode>(at)) == name)
                code = static_cast<ErrorCode>(at);
    }

    template <typename T>
    static void read(Element json, std::optional<T> &value) {
        read(json, value.emplace());
    }
    template <typename T>
    static void read(Element json, QList<T> &list) {
        for (const Element item : simdjson::dom::array(json))
            read(item, list.emplaceBack());
    }
    template <typename... Types>
    static void read(Element json, std::variant<Types...> &variant) {
        const size_t wanted = indexOf(json["type"], fields::namesOf(variant));
        size_t index = 0;
        ((index++ == wanted ? read(json, variant.template emplace<Types>()) : void()), ...);
    }
    template <typename T>
    static void read(Element json, T &value) {
        if constexpr (std::is_enum_v<T>)
            value = static_cast<T>(indexOf(json, fields::namesOf(value)));
        else
            fields::describe(value, EntryReader(json));
    }

private:
    static QByteArrayView textOf(Element json) {
        const std::string_view text = json.get_string();
        return {text.begin(), text.end()};
    }
    static size_t indexOf(Element json, const auto &names) {
        const auto found = std::ranges::find(names, std::string_view(json));
        if (found == names.end())
            throw simdjson::simdjson_error(simdjson::INCORRECT_TYPE);
        return found - names.begin();
    }

    simdjson::dom::object m_object;
};

template <typename T>
QByteArray encodeEntryPart(const T &value) {
    JsonWriter json;
    EntryWriter(json).write(value);
    return json.bytes();
}

template <typename T>
Result<T> decodeEntryPart(const QByteArray &json) {
    // Setting a parser up costs more than parsing a usual entry, but one that is kept holds on to its largest input.
    constexpr qsizetype largestKept = 256'000;
    thread_local simdjson::dom::parser kept;
    simdjson::dom::parser once;
    try {
        T value;
        EntryReader::read((json.size() > largestKept ? once : kept).parse(json.constData(), json.size()), value);
        return value;
    } catch (const simdjson::simdjson_error &error) {
        return failure(ErrorCode::BadInput,
                       u"This is not an entry of Coppice: %1"_s.arg(QString::fromUtf8(error.what())));
    }
}

} // namespace

QByteArray toJson(const Entry &entry) {
    return encodeEntryPart(entry);
}

Result<Entry> entryFromJson(const QByteArray &json) {
    return decodeEntryPart<Entry>(json);
}

QByteArray bodyToJson(const Body &body) {
    return encodeEntryPart(body);
}

Result<Body> bodyFromJson(const QByteArray &json) {
    return decodeEntryPart<Body>(json);
}

} // namespace coppice
