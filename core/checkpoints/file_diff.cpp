#include "checkpoints/file_diff.h"

#include "tools/files/diff.h"
#include "tools/files/text_file.h"

#include <sys/stat.h>

namespace coppice {
namespace {

Utf8 comparableText(const DiskFile &file) {
    if (S_ISLNK(file.mode))
        return "[a link to " + toValidUtf8(file.bytes) + "]\n";
    const TextFile text(file.bytes);
    if (text.isBinary())
        return "[binary, " + QByteArray::number(file.bytes.size()) + " bytes, " + Hash::of(file.bytes).toHex().left(8) +
               "]\n";
    return text.text().toUtf8();
}

} // namespace

Utf8 diffOfFiles(const QString &path, const DiskFile &before, const DiskFile &after) {
    const auto permissions = [](const DiskFile &file) { return QByteArray::number(file.mode & ACCESSPERMS, 8); };
    const bool bothExist = before.mode != 0 && after.mode != 0;
    Utf8 diff = unifiedDiff(path, comparableText(before), comparableText(after));
    if (diff.isEmpty()) {
        diff = u"--- a/%1\n+++ b/%1\n"_s.arg(path).toUtf8();
        if (!bothExist)
            diff += "\\ An empty file\n";
        else if (before.bytes != after.bytes)
            diff += "\\ Only the line ends or the encoding differ\n";
    }
    if (bothExist && before.mode != after.mode)
        diff += "\\ Permissions " + permissions(before) + " become " + permissions(after) + '\n';
    return diff;
}

} // namespace coppice
