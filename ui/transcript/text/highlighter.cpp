#include "ui/transcript/text/highlighter.h"

#include "base/system.h"

#include <QFile>
#include <QJSEngine>
#include <QThreadStorage>
#include <QtConcurrentRun>

namespace coppice {
namespace {

constexpr qsizetype mostHighlightedCharacters = 120'000;
constexpr qsizetype cachedCharacters = 1'000'000;
constexpr int idleMilliseconds = 10'000;

class Prism {
public:
    Prism() {
        m_script =
            m_engine.evaluate(textOf(u"highlight.js"_s)).call({m_engine.globalObject(), textOf(u"components.json"_s)});
        m_engine.evaluate(textOf(u"components/prism-core.min.js"_s));
    }

    QList<Span> spansOf(const QString &code, const QString &language) {
        for (const QVariant &grammar : m_script.property(u"missingGrammars"_s).call({language}).toVariant().toList())
            m_engine.evaluate(textOf(u"components/prism-%1.min.js"_s.arg(grammar.toString())));

        const QJSValue numbers = m_script.property(u"highlight"_s).call({code, language});
        const quint32 count = numbers.property(u"length"_s).toUInt();
        QList<Span> spans;
        for (quint32 at = 0; at + 2 < count; at += 3)
            spans += Span{.start = numbers.property(at).toInt(),
                          .length = numbers.property(at + 1).toInt(),
                          .tone = static_cast<Span::Tone>(numbers.property(at + 2).toInt())};
        return spans;
    }

private:
    static QString textOf(const QString &name) {
        QFile file(u":/prism/"_s + name);
        return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
    }

    QJSEngine m_engine;
    QJSValue m_script;
};

} // namespace

std::shared_ptr<Highlighter> Highlighter::shared() {
    static std::weak_ptr<Highlighter> known;
    std::shared_ptr<Highlighter> highlighter = known.lock();
    if (!highlighter)
        known = highlighter = std::make_shared<Highlighter>();
    return highlighter;
}

Highlighter::Highlighter() : m_recent(cachedCharacters) {
    m_worker.setMaxThreadCount(1);
    m_worker.setExpiryTimeout(idleMilliseconds);
}

Highlighter::~Highlighter() {
    m_worker.clear();
}

QFuture<QList<Span>> Highlighter::highlight(const QString &code, const QString &language) {
    if (language.isEmpty() || code.size() > mostHighlightedCharacters)
        return QtFuture::makeReadyFuture<QList<Span>>(QList<Span>());
    const std::pair key(code, language);
    if (const auto *known = m_recent.object(key))
        return *known;
    const QFuture<QList<Span>> spans = QtConcurrent::run(&m_worker, [code, language] {
        static QThreadStorage<Prism *> prism;
        if (!prism.hasLocalData()) {
            yieldToOtherThreads();
            prism.setLocalData(new Prism);
        }
        return prism.localData()->spansOf(code, language.toLower());
    });
    m_recent.insert(key, new QFuture(spans), code.size());
    return spans;
}

} // namespace coppice
