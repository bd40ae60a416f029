#include "ui/transcript/passage.h"

#include "base/overloaded.h"
#include "ui/transcript/entry_words.h"
#include "ui/transcript/text/diff_blocks.h"
#include "ui/transcript/text/markdown.h"

#include <QDateTime>
#include <QFileInfo>
#include <QJsonDocument>
#include <QJsonObject>
#include <QLocale>

namespace coppice {
namespace {

constexpr qsizetype detailCharacters = 200;
constexpr int cacheBreakPart = -1;

QString timeInWords(qint64 milliseconds) {
    if (milliseconds <= 0)
        return {};
    const QDateTime time = QDateTime::fromMSecsSinceEpoch(milliseconds);
    return QLocale().toString(time, time.date() == QDate::currentDate() ? u"HH:mm" : u"d MMM yyyy, HH:mm");
}

QString methodInWords(Compaction::Method method) {
    switch (method) {
    case Compaction::Method::Extractive:
        return QObject::tr("made without a model");
    case Compaction::Method::Edited:
        return QObject::tr("edited");
    case Compaction::Method::Imported:
        return QObject::tr("imported");
    default:
        return {};
    }
}

std::optional<Spill> spillOf(const Blocks &blocks) {
    for (const Text &text : blocksOf<Text>(blocks))
        if (text.spill)
            return text.spill;
    return {};
}

QString iconOf(const ToolResult &result) {
    static const QHash<QString, QString> icons{{u"read"_s, u"file-earmark-text"_s},
                                               {u"write"_s, u"pencil"_s},
                                               {u"edit"_s, u"pencil"_s},
                                               {u"shell"_s, u"terminal"_s},
                                               {u"bash"_s, u"terminal"_s}};
    return result.outcome == Outcome::Failed ? u"x-circle"_s : icons.value(result.tool.toLower(), u"wrench"_s);
}

// The arguments, unless the call's line already says all of them.
TextBlocks argumentBlocks(const ToolCall &call) {
    const QJsonDocument arguments = QJsonDocument::fromJson(call.arguments);
    const QString command = commandOf(call);
    if (arguments.isObject() && arguments.object().size() <= 1 && call.arguments.size() < 60 &&
        !command.contains(u'\n'))
        return {};
    if (!command.isEmpty())
        return outputBlocks(command.toUtf8(), u"bash"_s);
    return outputBlocks(arguments.isNull() ? call.arguments : arguments.toJson(), u"json"_s);
}

// The first few lines of plain text, if it has a line break or a space to end at.
TextBlock previewOf(TextBlock piece) {
    constexpr qsizetype mostLines = 6;
    constexpr qsizetype mostCharacters = 500;
    const QStringView most = QStringView(piece.text).left(mostCharacters);
    qsizetype length = 0;
    qsizetype lines = 0;
    for (; lines < mostLines && most.indexOf(u'\n', length) >= 0; ++lines)
        length = most.indexOf(u'\n', length) + 1;
    if (lines < mostLines)
        length = std::max(length, most.lastIndexOf(u' ') + 1);
    if (length > mostCharacters / 4 || lines == mostLines)
        piece.text.truncate(length);
    return piece;
}

class RowWriter {
    Q_DECLARE_TR_FUNCTIONS(RowWriter)

public:
    RowWriter(const Passage &passage, const RowSetting &setting)
        : m_passage(passage), m_around(setting), m_results(passage.entries.sliced(1)) {}

    TranscriptRows write() && {
        const Entry &entry = *m_passage.entries.first();
        begin(entry);
        match(entry.body, [&](const auto &body) { add(body); });
        for (const EntryPtr &unasked : std::as_const(m_results)) {
            begin(*unasked);
            add(*unasked->as<ToolResult>());
        }
        return std::move(m_rows);
    }

private:
    void turnTo(const Entry &entry) {
        m_entry = &entry;
        m_fate = m_around.marks.fateOf(entry.id, m_around.path, m_around.firstKept);
    }

    void begin(const Entry &entry) {
        turnTo(entry);
        const QList<EntryId> siblings = m_around.forks.childrenOf(entry.parent);
        if (!siblings.isEmpty())
            m_rows += TranscriptRow{.kind = RowLook::Siblings,
                                    .entry = siblings.first(),
                                    .title = u"%1/%2"_s.arg(siblings.indexOf(entry.id) + 1).arg(siblings.size())};
    }

    TranscriptRow row(RowLook::Kind kind, int part = 0) const {
        return {.kind = kind, .entry = m_entry->id, .part = part, .forgotten = m_fate != Fate::Seen};
    }

    bool isOpen(int part) const { return m_around.opened.contains({m_entry->id, part}); }

    QString standing() const {
        return joinedWords({m_around.marks.labels.value(m_entry->id),
                            m_around.marks.pins.contains(m_entry->id) ? tr("pinned") : QString(), wordsFor(m_fate)});
    }

    // `look` gives the part and the words. `contents` is asked only if the fold is open.
    void addFold(TranscriptRow look, const std::function<TextBlocks()> &contents = {}) {
        look.kind = RowLook::Fold;
        look.entry = m_entry->id;
        look.forgotten = m_fate != Fate::Seen;
        look.foldable = bool(contents);
        look.open = contents && isOpen(look.part);
        look.detail = excerptOf(look.detail.toUtf8(), detailCharacters);
        m_rows += look;
        if (!look.open)
            return;
        TranscriptRow inside = row(RowLook::Detail, look.part);
        inside.tone = look.tone;
        m_rows += rowsOfBlocks(contents(), inside);
    }

    void addPicture(const Image &image, int part) {
        m_rows += row(RowLook::Picture, part);
        m_rows.last().picture = image.data;
        m_rows.last().open = isOpen(part);
    }

    void add(const Setup &setup) {
        m_fate = Fate::Seen;
        if (m_entry->parent == noEntry) {
            addSubAgents(noEntry);
            return;
        }
        addFold({.icon = u"sliders"_s, .title = tr("Setup changed"), .detail = setup.model.id},
                [&] { return outputBlocks(setup.systemText()); });
    }

    // Notes with a topic, such as the date, would only be noise.
    void add(const Note &note) {
        if (note.topic.isEmpty() && !note.text.isEmpty())
            addFold({.icon = u"sticky"_s, .title = tr("Note"), .detail = excerptOf(note.text, detailCharacters)},
                    [&] { return outputBlocks(note.text); });
    }

    void addSubAgents(EntryId caller) {
        for (const SubAgent &agent : m_around.marks.subAgents.value(caller))
            addFold({.part = int(agent.session),
                     .icon = u"diagram-2"_s,
                     .title = tr("Sub-agent"),
                     .detail = agent.title,
                     .tone = RowLook::Accent,
                     .offer = RowLook::Session});
    }

    void add(const UserMessage &message) {
        const qsizetype first = m_rows.size();
        m_rows += row(RowLook::Request);
        m_rows.last().title = tr("You");
        m_rows.last().detail = timeInWords(m_entry->time);
        m_rows.last().badge = standing();
        for (int part = 0; part < message.blocks.size(); ++part) {
            if (const auto *image = std::get_if<Image>(&message.blocks[part]))
                addPicture(*image, part);
            else if (const auto *text = std::get_if<Text>(&message.blocks[part]); text && !text->text.isEmpty())
                addUserText(*text, part);
        }
        for (qsizetype at = first; at < m_rows.size(); ++at)
            m_rows[at].inCard = true;
        m_rows.last().endsCard = true;
    }

    // A long paste shows its start, and folds the rest.
    void addUserText(const Text &text, int part) {
        const TextBlocks &pieces = m_passage.prose[part];
        const bool folds = pieces.size() > 2 || text.spill;
        const bool open = isOpen(part);
        m_rows +=
            rowsOfBlocks(folds && !open ? TextBlocks{previewOf(pieces.first())} : pieces, row(RowLook::Message, part));
        if (folds)
            addFold({.part = part,
                     .title = open ? tr("Show less") : tr("Show the rest"),
                     .badge = text.spill ? tr("spilled · %1").arg(sizeInWords(text.spill->bytes))
                                         : sizeInWords(text.text.size()),
                     .offer = text.spill ? RowLook::WholeText : RowLook::Nothing},
                    [] { return TextBlocks(); });
    }

    // Below the reply's text, since it is known only afterwards and must not push that down.
    void addCacheBreak() {
        const auto found = m_around.marks.cacheBreaks.find(m_entry->id);
        if (found == m_around.marks.cacheBreaks.end())
            return;
        addFold({.part = cacheBreakPart,
                 .icon = u"exclamation-triangle"_s,
                 .title = tr("Cache break"),
                 .detail = found->cause,
                 .badge = found->price,
                 .tone = RowLook::Warning},
                [] { return TextBlocks(); });
        if (m_rows.last().open)
            m_rows += row(RowLook::CacheBreak, cacheBreakPart);
    }

    void add(const AssistantMessage &message) {
        const Entry &entry = *m_entry;
        bool callsTools = false;
        for (int part = 0; part < message.blocks.size(); ++part) {
            match(
                message.blocks[part],
                [&](const Text &) { m_rows += rowsOfBlocks(m_passage.prose[part], row(RowLook::Reply, part)); },
                [&](const Image &image) { addPicture(image, part); },
                [&](const Reasoning &reasoning) {
                    if (!reasoning.text.trimmed().isEmpty())
                        addFold({.part = part,
                                 .icon = u"lightbulb"_s,
                                 .title = tr("Thought"),
                                 .detail = isOpen(part) ? QString() : firstWordsOf(reasoning.text),
                                 .tone = RowLook::Quiet},
                                [&] { return markdownBlocks(reasoning.text); });
                },
                [&](const ToolCall &call) {
                    if (!std::exchange(callsTools, true))
                        addCacheBreak(); // not between a running call and its output
                    addCall(call, part);
                    turnTo(entry);
                });
        }
        addSubAgents(entry.id);
        if (!callsTools)
            addCacheBreak();
        if (message.outcome == Outcome::Failed) {
            m_rows += row(RowLook::Failure);
            m_rows.last().title = message.error ? message.error->message.left(2000) : tr("The reply failed.");
        } else if (!callsTools || message.outcome == Outcome::Stopped) {
            m_rows += row(RowLook::Byline);
            m_rows.last().detail = message.model;
            m_rows.last().badge = joinedWords({message.outcome == Outcome::Stopped ? tr("stopped")
                                               : message.blocks.isEmpty()          ? tr("empty reply")
                                                                                   : QString(),
                                               standing()});
        }
    }

    void addCall(const ToolCall &call, int part) {
        const auto answer = std::ranges::find(m_results, call.id,
                                              [](const EntryPtr &entry) { return entry->as<ToolResult>()->callId; });
        if (answer != m_results.end()) {
            const EntryPtr entry = m_results.takeAt(answer - m_results.begin());
            begin(*entry);
            addResult(*entry->as<ToolResult>(), &call);
            return;
        }
        const bool pending = m_around.running && m_passage.entries.last()->id == m_around.path.last();
        addFold({.part = part,
                 .icon = u"hourglass-split"_s,
                 .title = toolInWords(call.tool),
                 .detail = mainArgumentOf(call),
                 .badge = pending ? QString() : tr("no result"),
                 .tone = pending ? RowLook::Accent : RowLook::Plain},
                [&] { return argumentBlocks(call); });
    }

    void add(const ToolResult &result) { addResult(result, nullptr); }

    void addResult(const ToolResult &result, const ToolCall *call) {
        const std::optional<Spill> spill = spillOf(result.blocks);
        const Utf8 output = textOf(result.blocks);
        const DiffSize changed = sizeOfDiff(result.diff);
        const bool failed = result.outcome == Outcome::Failed;
        const QString argument = call ? mainArgumentOf(*call) : QString();
        const QString badge = joinedWords(
            {failed ? tr("failed") : QString(), result.outcome == Outcome::Stopped ? tr("stopped") : QString(),
             result.diff.isEmpty() ? QString() : u"+%1 −%2"_s.arg(changed.added).arg(changed.removed), standing(),
             spill ? tr("spilled") : QString(),
             spill || m_fate == Fate::Pruned || m_fate == Fate::Trimmed
                 ? sizeInWords(spill ? spill->bytes : output.size())
                 : QString()});
        addFold({.icon = iconOf(result),
                 .title = toolInWords(result.tool),
                 .detail = argument,
                 .badge = badge,
                 .tone = failed ? RowLook::Danger : RowLook::Plain,
                 .offer = spill ? RowLook::WholeText : RowLook::Nothing},
                [&] {
                    if (!result.diff.isEmpty() && !failed)
                        return diffBlocks(result.diff);
                    const bool isFile = result.tool.compare(u"read", Qt::CaseInsensitive) == 0 && !failed;
                    return (call ? argumentBlocks(*call) : TextBlocks()) +
                           outputBlocks(output.isEmpty() ? tr("(no text)").toUtf8() : output,
                                        isFile ? QFileInfo(argument).suffix() : QString());
                });
        int part = 0;
        for (const Image &image : blocksOf<Image>(result.blocks))
            addPicture(image, ++part);
    }

    void add(const Rewrite &rewrite) {
        m_fate = Fate::Seen;
        const auto &compaction = rewrite.compaction;
        if (!compaction) {
            addFold(
                {.icon = u"scissors"_s,
                 .title = titleOf(rewrite),
                 .detail = rewrite.tokensBefore > rewrite.tokensAfter
                               ? tr("%1 to %2").arg(shortCount(rewrite.tokensBefore), shortCount(rewrite.tokensAfter))
                               : QString(),
                 .offer = RowLook::Undo});
            return;
        }
        addFold({.icon = u"diamond-fill"_s,
                 .title = titleOf(rewrite),
                 .detail = joinedWords({rewrite.warmed ? tr("warm") : QString(), methodInWords(compaction->method),
                                        isOpen(0) ? QString() : tr("read the summary")}),
                 .badge = standing(),
                 .tone = RowLook::Accent,
                 .offer = RowLook::Summary},
                [&] {
                    return markdownBlocks(compaction->summary) +
                           (compaction->appendix.isEmpty() ? TextBlocks() : outputBlocks(compaction->appendix));
                });
    }

    void add(const BranchSummary &branch) {
        addFold(
            {.icon = u"signpost-split"_s, .title = headlineOf(*m_entry), .badge = standing(), .tone = RowLook::Accent},
            [&] { return markdownBlocks(branch.summary); });
    }

    const Passage &m_passage;
    const RowSetting &m_around;
    QList<EntryPtr> m_results; // not yet shown
    const Entry *m_entry = nullptr;
    Fate m_fate = Fate::Seen;
    TranscriptRows m_rows;
};

} // namespace

void appendToPassages(QList<Passage> &passages, const EntryPtr &entry) {
    if (!passages.isEmpty())
        passages.last().isWritten = false;
    if (entry->kind() == Kind::ToolResult && !passages.isEmpty()) {
        passages.last().entries += entry;
        return;
    }
    Passage passage{.entries = {entry}};
    for (const Block &block : contentOf(*entry)) {
        const auto *text = std::get_if<Text>(&block);
        passage.prose.emplace_back(!text                              ? TextBlocks()
                                   : entry->kind() == Kind::Assistant ? markdownBlocks(text->text)
                                                                      : plainBlocks(text->text));
    }
    passages += passage;
}

TranscriptRows rowsOf(const Passage &passage, const RowSetting &setting) {
    return RowWriter(passage, setting).write();
}

} // namespace coppice
