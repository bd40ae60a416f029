#pragma once

#include "base/json_writer.h"
#include "settings/prices.h"

#include <QJsonValue>
#include <QMap>
#include <QStringList>

#include <functional>
#include <optional>

// The parts from which the table of settings keys is built. Each reader checks a JSON value and stores it in a field.
namespace coppice::keys {

struct Problem {
    QStringList path; // the keys that lead to the value
    QString text;     // goes on from their name: "must be true or false"
};

using Reader = std::function<std::optional<Problem>(const QJsonValue &value)>;
using MemberReader = std::function<std::optional<Problem>(const QString &name, const QJsonValue &value)>;

struct Key {
    QString name;
    Reader read;
};

// What was typed as JSON if it is JSON, and else as text.
QJsonValue valueTyped(const QString &typed);
QByteArray jsonOf(const QJsonValue &value);

// "must be `expected`, not `value`".
Problem mismatch(const QString &expected, const QJsonValue &value);

// An object with these keys and no others. A null leaves its field alone, and "a.b" is short for "b" within "a".
Reader group(QList<Key> known);
// An object whose keys the user chooses.
Reader each(std::function<Reader(const QString &name)> readerOf);
// Likewise, but a dot in a name is taken as it stands.
Reader members(MemberReader read);

Reader flag(bool &field);
Reader flag(std::optional<bool> &field);
Reader text(QString &field);
Reader path(QString &field); // with ~ for the home folder
Reader texts(QStringList &field);
Reader oneOf(QString &field, const QStringList &words);
Reader rates(std::optional<Rates> &field);
// Any object that has none of the `reserved` keys.
Reader jsonObject(RawJson &field, const QStringList &reserved = {});

Reader numberWithin(double least, double most, bool whole, std::function<void(double)> store);
Reader wordAmong(const QStringList &words, std::function<void(qsizetype)> store);

constexpr double unlimited = 1e12;

template <typename Field>
Reader count(Field &field, double least, double most = unlimited) {
    return numberWithin(least, most, true, [&field](double value) { field = static_cast<qint64>(value); });
}

template <typename Field>
Reader number(Field &field, double least, double most = unlimited) {
    return numberWithin(least, most, false, [&field](double value) { field = value; });
}

// `words` are in the order of the enumerators.
template <typename Enum>
Reader choice(Enum &field, const QStringList &words) {
    return wordAmong(words, [&field](qsizetype index) { field = static_cast<Enum>(index); });
}

// An object of things that the user names, each read by `readerOf(thing)`.
template <typename T, typename ReaderOf>
Reader named(QMap<QString, T> &field, ReaderOf readerOf) {
    return each([&field, readerOf](const QString &name) { return readerOf(field[name]); });
}

} // namespace coppice::keys
