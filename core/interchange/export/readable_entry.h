#pragma once

#include "interchange/export/session_export.h"

namespace coppice {

// An entry as a reader sees it, for Markdown and HTML to lay out.
struct ReadableEntry {
    struct Part {
        enum class Form : quint8 { Markdown, Plain, Code, Image };

        Form form = Form::Plain;
        Utf8 text;       // for an image, a data URL
        QString caption; // a part that has one is folded behind it
    };

    QString heading;
    QString detail; // its time and label
    QList<Part> parts;
};

ReadableEntry readableEntry(const Entry &entry, const QString &label);

// Such as "/src/app · 2027-01-04 · 96 requests · $1.20".
QString sessionFacts(const SessionExport &session);

} // namespace coppice
