#include "settings/key_readers.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>

#include <cmath>

namespace coppice::keys {
namespace {

using Outcome = std::optional<Problem>;

Outcome within(const QString &name, Outcome problem) {
    if (problem)
        problem->path.prepend(name);
    return problem;
}

// `read` gives the whole path of a problem.
Reader eachMember(MemberReader read) {
    return [read = std::move(read)](const QJsonValue &value) -> Outcome {
        if (!value.isObject())
            return mismatch(u"an object in { }"_s, value);
        const QJsonObject object = value.toObject();
        for (auto member = object.begin(); member != object.end(); ++member)
            if (Outcome problem = member->isNull() ? Outcome() : read(member.key(), *member))
                return problem;
        return {};
    };
}

Reader flagInto(std::function<void(bool)> store) {
    return [store = std::move(store)](const QJsonValue &value) -> Outcome {
        if (!value.isBool())
            return mismatch(u"true or false"_s, value);
        store(value.toBool());
        return {};
    };
}

} // namespace

QJsonValue valueTyped(const QString &typed) {
    const QJsonArray parsed = QJsonDocument::fromJson('[' + typed.toUtf8() + ']').array();
    return parsed.size() == 1 ? parsed.first() : QJsonValue(typed);
}

QByteArray jsonOf(const QJsonValue &value) {
    return QJsonDocument(QJsonArray{value}).toJson(QJsonDocument::Compact).sliced(1).chopped(1);
}

Problem mismatch(const QString &expected, const QJsonValue &value) {
    return {{}, u"must be %1, not %2"_s.arg(expected, excerptOf(jsonOf(value), 60))};
}

Reader group(QList<Key> known) {
    return eachMember([known = std::move(known)](const QString &dotted, const QJsonValue &value) -> Outcome {
        const QString name = dotted.section(u'.', 0, 0);
        QStringList names;
        for (const Key &key : known) {
            if (key.name == name)
                return within(name, key.read(name == dotted ? value : QJsonObject{{dotted.section(u'.', 1), value}}));
            names += key.name;
        }
        return Problem{{name}, u"is not a setting. The choices there are %1"_s.arg(names.join(u", "_s))};
    });
}

Reader each(std::function<Reader(const QString &)> readerOf) {
    return eachMember([readerOf = std::move(readerOf)](const QString &name, const QJsonValue &value) {
        // A name may have dots of its own, as in "qwen3.5.contextWindow".
        const qsizetype dot = value.isObject() ? -1 : name.lastIndexOf(u'.');
        const QString owner = name.left(dot);
        return within(owner, readerOf(owner)(dot < 0 ? value : QJsonObject{{name.mid(dot + 1), value}}));
    });
}

Reader members(MemberReader read) {
    return eachMember([read = std::move(read)](const QString &name, const QJsonValue &value) {
        return within(name, read(name, value));
    });
}

Reader flag(bool &field) {
    return flagInto([&field](bool value) { field = value; });
}

Reader flag(std::optional<bool> &field) {
    return flagInto([&field](bool value) { field = value; });
}

Reader text(QString &field) {
    return [&field](const QJsonValue &value) -> Outcome {
        if (!value.isString())
            return mismatch(u"text in quotes"_s, value);
        field = value.toString().trimmed();
        return {};
    };
}

Reader path(QString &field) {
    return [&field](const QJsonValue &value) {
        Outcome problem = text(field)(value);
        if (field == u"~" || field.startsWith(u"~/"))
            field.replace(0, 1, QDir::homePath());
        return problem;
    };
}

Reader texts(QStringList &field) {
    return [&field](const QJsonValue &value) -> Outcome {
        const QJsonArray items = value.toArray();
        const auto isText = [](const QJsonValue &item) { return item.isString(); };
        if (!value.isArray() || !std::all_of(items.begin(), items.end(), isText))
            return mismatch(u"a list of texts, such as [\"a\", \"b\"]"_s, value);
        field = value.toVariant().toStringList();
        return {};
    };
}

Reader oneOf(QString &field, const QStringList &words) {
    return wordAmong(words, [&field, words](qsizetype index) { field = words[index]; });
}

Reader rates(std::optional<Rates> &field) {
    return [&field](const QJsonValue &value) -> Outcome {
        const QStringList parts = value.isString() ? value.toString().split(u',') : value.toVariant().toStringList();
        QList<double> dollars;
        for (const QString &part : parts) {
            bool isNumber = false;
            if (const double rate = part.toDouble(&isNumber); isNumber && rate >= 0 && rate <= 1e6)
                dollars += rate;
        }
        if (dollars.size() != parts.size() || dollars.size() < 4 || dollars.size() > 5)
            return mismatch(u"four prices in dollars a million tokens: input, output, cache read, cache write"_s,
                            value);
        field = Rates{dollars[0], dollars[1], dollars[2], dollars[3], dollars.value(4, 2 * dollars[0])};
        return {};
    };
}

Reader jsonObject(RawJson &field, const QStringList &reserved) {
    return [&field, reserved](const QJsonValue &value) -> Outcome {
        if (!value.isObject())
            return mismatch(u"an object in { }"_s, value);
        for (const QString &name : reserved)
            if (value.toObject().contains(name))
                return Problem{{name}, u"is set by Coppice for each request and cannot be given here"_s};
        field = {QJsonDocument(value.toObject()).toJson(QJsonDocument::Compact)};
        return {};
    };
}

Reader numberWithin(double least, double most, bool whole, std::function<void(double)> store) {
    return [least, most, whole, store = std::move(store)](const QJsonValue &value) -> Outcome {
        const double given = value.toDouble();
        if (value.isDouble() && given >= least && given <= most && (!whole || given == std::floor(given))) {
            store(given);
            return {};
        }
        const QString range =
            most < unlimited ? u"from %1 to %2"_s.arg(least).arg(most, 0, 'g', 12) : u"of at least %1"_s.arg(least);
        return mismatch((whole ? u"a whole number "_s : u"a number "_s) + range, value);
    };
}

Reader wordAmong(const QStringList &words, std::function<void(qsizetype)> store) {
    return [words, store = std::move(store)](const QJsonValue &value) -> Outcome {
        const qsizetype index = words.indexOf(value.toString().trimmed().toLower());
        if (index < 0)
            return mismatch(u"one of "_s + words.join(u", "_s), value);
        store(index);
        return {};
    };
}

} // namespace coppice::keys
