#pragma once

#include "base/hash.h"

#include <QByteArrayList>

namespace coppice {

// The rules of .gitignore files that hold in one folder. They count with or without a repository.
class IgnoreRules {
public:
    // What holds in `folder` before its own .gitignore: a few defaults, the user's file, and the repository's above it.
    static IgnoreRules around(const QByteArray &folder);

    // Adds the rules in `file`, if there is one. They win over those so far.
    void read(const QByteArray &file);
    // The rules as they hold one folder further down.
    IgnoreRules within(const QByteArray &name) const;

    bool ignores(const char *name, bool isFolder) const;
    // The same for the same rules.
    Hash fingerprint() const { return m_fingerprint; }

private:
    struct Rule {
        QByteArrayList parts; // globs, one for each part of a path
        qsizetype depth = 0;  // of the folder that it was written in
        bool anchored = false;
        bool foldersOnly = false;
        bool negated = false;
    };

    void add(const QByteArray &text);
    bool matches(const Rule &rule, const char *name) const;

    QList<Rule> m_rules;
    QByteArrayList m_path;
    Hash m_fingerprint;
};

} // namespace coppice
