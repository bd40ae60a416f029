#pragma once

#include "costs/usage.h"
#include "session/entry.h"

#include <QHash>

// What another tool's log holds, less its text. A reader makes this outline in one pass; that is all a report needs,
// and an import then fetches the text of the new steps only, a few at a time.
namespace coppice::logs {

class Json;

enum class Format : quint8 { Pi, Claude, Codex, Coppice };

// Such as "Claude Code".
QString nameOf(Format format);

// Something that was skipped or mended. The same trouble on many lines of a file is one problem.
struct Problem {
    QString path;
    qint64 line = 0; // the first that had it; 0 for the whole file
    QString message;
    qint64 count = 1;

    // Such as "a.jsonl:12: Skipped a line of no known format. (4 times)"
    QString toString() const;
};

// A key made of several values.
template <typename... Parts>
Hash hashOf(const Parts &...parts) {
    QByteArray bytes;
    const auto add = [&]<typename Part>(const Part &part) {
        if constexpr (std::is_convertible_v<Part, QByteArrayView>)
            bytes.append(QByteArrayView(part)).append('\0');
        else
            bytes.append(reinterpret_cast<const char *>(&part), sizeof part);
    };
    (add(parts), ...);
    return Hash::of(bytes);
}

// A log may begin with lines of other files, which are numbered from 1.
constexpr int ownFile = 0;

struct LineSpan {
    qint64 number = 0;
    qint64 offset = 0;
    qint64 size = 0;
    int file = ownFile;
};

// A line that holds some of a step's text, and how to add that to the step's body.
struct Source {
    using Fill = void (*)(Json line, Body &body);

    LineSpan line;
    Fill fill = nullptr;
};

// A place in Conversation::steps.
using StepIndex = qsizetype;
constexpr StepIndex noStep = -1;

// An entry to be.
struct Step {
    StepIndex parent = noStep;
    qint64 time = 0;
    Body body; // without its text
    QList<Source> sources;
    // A compaction's first kept step, the step that a replacement is for, or the leaf that a branch summary left.
    StepIndex refersTo = noStep;
};

struct LoggedRequest {
    Hash key;                // the same in every copy of the request
    bool keyIsLocal = false; // the key tells requests apart only within a thread and its forks
    Hash restatedAs;         // a local key, under which a fork may replay it
    bool isCopy = false;     // the log itself says that another session made it
    StepIndex step = noStep; // its reply, or else where the session stood
    bool producedStep = false;
    bool sharesContext = true; // false for work on the side, such as a tool's own call of a model
    qint64 time = 0;
    QString service;
    QString model;
    QString thinking;
    Purpose purpose = Purpose::Turn;
    Outcome outcome = Outcome::Done;
    Usage usage;
};

// A session, or the work of one sub-agent.
struct Conversation {
    QString key; // the same at each reading
    QString title;
    QString folder;
    qint64 startedAt = 0;
    QList<Step> steps; // parents first; the first is the setup, and the only root
    StepIndex leaf = 0;
    QHash<StepIndex, QString> labels;
    QList<LoggedRequest> requests;

    QStringList forkedFrom;       // keys, the nearest ancestor first
    qint64 exportedRequestAt = 0; // if the log began as an export of Coppice: the time of a request in that

    // A sub-agent names its caller's key and marks of the call. The caller says which step bears each mark.
    QString caller;
    QList<Hash> callMarks;
    QHash<Hash, StepIndex> calls;
};

struct Log {
    std::optional<Format> format; // none for an empty file, or one of another kind
    QList<Conversation> conversations;
    QList<Problem> problems;
};

} // namespace coppice::logs
