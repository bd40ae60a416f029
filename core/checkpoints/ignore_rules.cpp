#include "checkpoints/ignore_rules.h"

#include "checkpoints/disk.h"

#include <QFileInfo>
#include <QStandardPaths>

#include <cstring>
#include <fnmatch.h>

namespace coppice {
namespace {

bool globMatches(const QByteArray &glob, const char *name) {
    // Most rules end in a plain character, which rules out most names without the cost of fnmatch().
    if (!glob.isEmpty() && !std::strchr("*?]", glob.back()) && glob.back() != name[std::strlen(name) - 1])
        return false;
    return ::fnmatch(glob.constData(), name, 0) == 0;
}

// The parts of `folder` below the top of its repository; none if it is in none.
QByteArrayList partsBelowRepository(QByteArray folder) {
    QByteArrayList parts;
    for (; !folder.isEmpty(); folder.truncate(folder.lastIndexOf('/'))) {
        if (QFile::exists(QFile::decodeName(folder + "/.git")))
            return parts;
        parts.prepend(folder.mid(folder.lastIndexOf('/') + 1));
    }
    return {};
}

} // namespace

IgnoreRules IgnoreRules::around(const QByteArray &folder) {
    const QByteArrayList parts = partsBelowRepository(folder);
    QByteArray at = parts.isEmpty() ? folder : folder.chopped(parts.join('/').size() + 1);
    IgnoreRules rules;
    rules.add("node_modules/\n__pycache__/\n.venv/\n");
    rules.read(QFile::encodeName(QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation)) +
               "/git/ignore");
    rules.read(at + "/.git/info/exclude");
    for (const QByteArray &part : parts) {
        rules.read(at + "/.gitignore");
        rules = rules.within(part);
        at += '/' + part;
    }
    return rules;
}

void IgnoreRules::read(const QByteArray &file) {
    constexpr qint64 largestRulesFile = 1 << 20;
    const QByteArray real = QFile::encodeName(QFileInfo(QFile::decodeName(file)).canonicalFilePath());
    if (const Result<DiskFile> rules = readDiskFile(real, largestRulesFile))
        add(rules->bytes.startsWith("\xEF\xBB\xBF") ? rules->bytes.mid(3) : rules->bytes);
}

void IgnoreRules::add(const QByteArray &text) {
    m_fingerprint = Hash::of(m_fingerprint.toHex() + QByteArray::number(m_path.size()) + '\n' + text);
    for (QByteArray line : text.split('\n')) {
        while (line.endsWith('\r') || (line.endsWith(' ') && !line.endsWith("\\ ")))
            line.chop(1);
        if (line.isEmpty() || line.startsWith('#'))
            continue;
        Rule rule{.depth = m_path.size(), .foldersOnly = line.endsWith('/'), .negated = line.startsWith('!')};
        line = line.mid(rule.negated ? 1 : 0);
        line.chop(rule.foldersOnly ? 1 : 0);
        rule.anchored = line.contains('/');
        rule.parts = line.mid(line.startsWith('/') ? 1 : 0).split('/');
        if (rule.anchored && rule.parts.last() == "**") // everything inside, but not the folder itself
            rule.parts += "*";
        m_rules += rule;
    }
}

IgnoreRules IgnoreRules::within(const QByteArray &name) const {
    IgnoreRules inner = *this;
    inner.m_path += name;
    return inner;
}

bool IgnoreRules::matches(const Rule &rule, const char *name) const {
    if (!globMatches(rule.parts.last(), name))
        return false;
    if (!rule.anchored)
        return true;
    // The folders on the way. After a mismatch the last "**" takes one folder more.
    const qsizetype globs = rule.parts.size() - 1;
    qsizetype glob = 0;
    qsizetype lastWild = -1;
    qsizetype wildEnd = 0;
    for (qsizetype part = rule.depth; part < m_path.size();) {
        if (glob < globs && rule.parts[glob] == "**") {
            lastWild = glob++;
            wildEnd = part;
        } else if (glob < globs && globMatches(rule.parts[glob], m_path[part].constData())) {
            ++glob;
            ++part;
        } else if (lastWild >= 0) {
            glob = lastWild + 1;
            part = ++wildEnd;
        } else {
            return false;
        }
    }
    while (glob < globs && rule.parts[glob] == "**")
        ++glob;
    return glob == globs;
}

bool IgnoreRules::ignores(const char *name, bool isFolder) const {
    const auto deciding = std::find_if(m_rules.rbegin(), m_rules.rend(), [&](const Rule &rule) {
        return (isFolder || !rule.foldersOnly) && matches(rule, name);
    });
    return deciding != m_rules.rend() && !deciding->negated;
}

} // namespace coppice
