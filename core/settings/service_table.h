#pragma once

#include "base/text.h"
#include "settings/cache_traits.h"

#include <QStringList>
#include <QUrl>

namespace coppice {

namespace api {
inline const QString completions = u"openai-completions"_s;
inline const QString messages = u"anthropic-messages"_s;
inline const QString responses = u"openai-responses"_s;
inline const QString ollama = u"ollama-chat"_s;
} // namespace api

inline QStringList wireFormatNames() {
    return {api::completions, api::messages, api::responses, api::ollama};
}

// Any server that is none of the others.
inline const QString customService = u"custom"_s;

// The llama-server that Coppice runs itself. Its port changes with every start, so this stands for its address.
inline const QString managedService = u"managed"_s;
inline const QString managedBaseUrl = u"managed:/v1"_s;

// All that sets one kind of server apart from the others.
struct Service {
    enum class Place : quint8 { Unknown, Hosted, Local };
    // How Chat Completions is told the thinking level.
    enum class Thinking : quint8 { Effort, DeepSeek, OpenRouter, Template };
    // What a warm-up does with a last message that is the assistant's.
    enum class WarmEnding : quint8 {
        Placeholder, // adds a short message of the user's
        OpenTurn,    // adds an empty one, and no start of a reply
        DropReply,   // leaves it out, since an entry is found only where a request ended
    };
    // Where it tells what its list of models leaves out.
    enum class Details : quint8 { None, LlamaProps, Ollama, LmStudio, LiteLlm };

    QString id;
    QString title;
    Place place = Place::Unknown;
    QStringList addresses;   // the usual ones
    QString addressVariable; // names another address
    QString api = api::completions;
    QString keyVariable;
    QString owner; // the "owned_by" in its list of models
    QString listPath = u"models"_s;
    Details details = Details::None;
    bool listsOtherKinds = false;  // such as models for speech or images
    bool loadsOnDemand = false;    // so the window that it tells may not be final
    bool answersToAnyName = false; // while it has one model
    CacheTraits cache;

    Thinking thinking = Thinking::Effort;
    WarmEnding warmEnding = WarmEnding::Placeholder;
    QString capField = u"max_tokens"_s;
    QString affinityField;          // takes the tree's cache key
    QByteArray affinityHeader;      // likewise
    QByteArray fixedFields;         // JSON that joins every Chat Completions request
    QByteArray resumeFields;        // JSON that makes it continue a reply
    bool wantsKeyHeader = false;    // x-api-key, in place of a bearer token
    bool takesEmptyCap = false;     // on Messages, for a warm-up
    bool takesCacheOptions = false; // OpenAI's fields for prewarming and lifetimes
    bool passesCacheMarkers = false;
    bool needsPortableCallIds = false;
    bool needsReasoningField = false;
    bool needsThoughtSignature = false;
    bool mayOmitFinishReason = false;
    bool countsCacheOnlyInOwnApi = false; // its copies of other formats say 0 whatever was cached
    bool isSlowToFreeSlots = false;       // after a request was abandoned

    QStringList advice;    // flags that shorten the wait or reveal cache counts
    QString truncationFix; // if it drops part of a long prompt without a word
};

const QList<Service> &services();
// The row "custom" for an id that is not in the table.
const Service &serviceNamed(const QString &id);
// The hosted service at that host, if there is one.
const Service *hostedServiceAt(const QUrl &url);

} // namespace coppice
