#include "checkpoints/listing.h"

namespace coppice {
namespace {

// Stands before each name. Listings never leave the machine, so they are in its byte order.
struct ListedHead {
    Hash content;
    quint64 stamp;
    quint32 mode;
    quint16 state;
    quint16 nameBytes;
};

template <typename T>
T takeRaw(QByteArrayView &bytes) {
    T value{};
    const qsizetype size = std::min<qsizetype>(sizeof value, bytes.size());
    std::copy_n(bytes.data(), size, reinterpret_cast<char *>(&value));
    bytes = bytes.sliced(size);
    return value;
}

template <typename T>
void appendRaw(QByteArray &bytes, const T &value) {
    bytes.append(reinterpret_cast<const char *>(&value), sizeof value);
}

// Whether `folder` lacks a listing because it, or one above it, was left out.
bool isLeftOutOf(const Listings &listings, QByteArray folder) {
    QByteArray name;
    while (!listings.contains(folder) && folder.size() > 1) {
        const qsizetype start = folder.lastIndexOf('/', -2) + 1;
        name = folder.mid(start).chopped(1);
        folder.truncate(start);
    }
    if (name.isEmpty())
        return false;
    const Listing above = Listing::from(listings.value(folder));
    const ListedFile *listed = above.find(name.constData());
    return listed && listed->isLeftOut();
}

FileVersion versionOf(const ListedFile *file) {
    return file && file->state == ListedFile::State::Kept ? file->version : FileVersion();
}

QList<FileChange> changesIn(const QByteArray &folder, const Listing &before, const Listing &after) {
    QList<FileChange> changes;
    const auto compare = [&](const std::string &name, const ListedFile *old, const ListedFile *now) {
        if (versionOf(old) != versionOf(now) && !(old && old->isLeftOut()) && !(now && now->isLeftOut()))
            changes += FileChange{folder.mid(1) + name.c_str(), versionOf(old), versionOf(now)};
    };
    for (const ListedFile &old : before.files)
        compare(old.name, &old, after.find(old.name));
    for (const ListedFile &now : after.files)
        if (!before.find(now.name))
            compare(now.name, nullptr, &now);
    return changes;
}

} // namespace

Listing Listing::from(QByteArrayView bytes) {
    Listing listing{.rules = takeRaw<Hash>(bytes)};
    listing.files.reserve(bytes.size() / sizeof(ListedHead));
    while (!bytes.isEmpty()) {
        const auto head = takeRaw<ListedHead>(bytes);
        const QByteArrayView name = bytes.first(std::min<qsizetype>(head.nameBytes, bytes.size()));
        listing.files.push_back({std::string(name.begin(), name.end()),
                                 static_cast<ListedFile::State>(head.state),
                                 {head.content, head.mode},
                                 head.stamp});
        bytes = bytes.sliced(name.size());
    }
    return listing;
}

QByteArray Listing::bytes() const {
    QByteArray bytes;
    appendRaw(bytes, rules);
    for (const ListedFile &file : files) {
        appendRaw(bytes, ListedHead{file.version.content, file.stamp, file.version.mode,
                                    static_cast<quint16>(file.state), static_cast<quint16>(file.name.size())});
        bytes += QByteArrayView(file.name);
    }
    return bytes;
}

const ListedFile *Listing::find(std::string_view name) const {
    const auto found = std::ranges::lower_bound(files, name, std::less<>(), &ListedFile::name);
    return found != files.end() && found->name == name ? &*found : nullptr;
}

QList<FileChange> changesBetween(const Listings &before, const Listings &after) {
    QList<FileChange> changes;
    const auto compare = [&](const QByteArray &folder) {
        if (before.value(folder) != after.value(folder) && !isLeftOutOf(before, folder) && !isLeftOutOf(after, folder))
            changes += changesIn(folder, Listing::from(before.value(folder)), Listing::from(after.value(folder)));
    };
    for (const QByteArray &folder : before.keys())
        compare(folder);
    for (const QByteArray &folder : after.keys())
        if (!before.contains(folder))
            compare(folder);
    return changes;
}

} // namespace coppice
