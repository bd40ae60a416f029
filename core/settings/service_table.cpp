#include "settings/service_table.h"

namespace coppice {
namespace {

using namespace std::chrono_literals;
using Place = Service::Place;

constexpr CacheTraits paidCache(std::chrono::seconds lifetime) {
    return {.sharesCompute = false, .resumesReplies = false, .lifetime = lifetime};
}

constexpr CacheTraits oneAtATime{.overlapsRequests = false, .keepsTwoPrefixes = false};

Service llamaCpp() {
    return {.id = "llama.cpp",
            .title = "llama.cpp",
            .place = Place::Local,
            .addresses = {"http://127.0.0.1:9931/v1", "http://127.0.0.1:8080/v1"},
            .keyVariable = "LLAMA_API_KEY",
            .owner = "llamacpp",
            .details = Service::Details::LlamaProps,
            .answersToAnyName = true,
            .cache = oneAtATime,
            .thinking = Service::Thinking::Template,
            .warmEnding = Service::WarmEnding::OpenTurn,
            .fixedFields = R"({"return_progress":true})",
            .isSlowToFreeSlots = true,
            .advice = {"Start llama-server with --jinja -np 1 -sps 0 -b 512 and a --cache-ram of at least 2.5 full "
                       "windows, and set context.keepsTwoPrefixes to true. The next context can then be warmed in "
                       "pauses, and background work yields at once."}};
}

Service managedLlamaCpp() {
    Service service = llamaCpp();
    service.id = managedService;
    service.title = "Built-in engine";
    service.addresses.clear();
    service.keyVariable.clear();
    service.owner.clear();
    service.answersToAnyName = false;
    service.cache.keepsTwoPrefixes = true;
    service.isSlowToFreeSlots = false; // it has only one
    service.advice.clear();
    return service;
}

Service unknownServer() {
    return {.id = customService,
            .title = "Other server",
            .mayOmitFinishReason = true,
            .truncationFix = "Give the server a larger window, or set this model's contextWindow to the real one."};
}

QList<Service> hostedServices() {
    return {
        {.id = "anthropic",
         .title = "Anthropic",
         .place = Place::Hosted,
         .addresses = {"https://api.anthropic.com/v1"},
         .api = api::messages,
         .keyVariable = "ANTHROPIC_API_KEY",
         .listPath = "models?limit=1000",
         .cache = paidCache(5min),
         .wantsKeyHeader = true,
         .takesEmptyCap = true},
        {.id = "openai",
         .title = "OpenAI",
         .place = Place::Hosted,
         .addresses = {"https://api.openai.com/v1"},
         .api = api::responses,
         .keyVariable = "OPENAI_API_KEY",
         .listsOtherKinds = true,
         .cache = paidCache(5min),
         .warmEnding = Service::WarmEnding::DropReply,
         .capField = "max_completion_tokens",
         .affinityField = "prompt_cache_key",
         .takesCacheOptions = true,
         .needsPortableCallIds = true},
        {.id = "deepseek",
         .title = "DeepSeek",
         .place = Place::Hosted,
         .addresses = {"https://api.deepseek.com/v1"},
         .keyVariable = "DEEPSEEK_API_KEY",
         .cache = paidCache(0s),
         .thinking = Service::Thinking::DeepSeek,
         .warmEnding = Service::WarmEnding::DropReply,
         .needsReasoningField = true},
        {.id = "openrouter",
         .title = "OpenRouter",
         .place = Place::Hosted,
         .addresses = {"https://openrouter.ai/api/v1"},
         .keyVariable = "OPENROUTER_API_KEY",
         .listPath = "models/user", // which, unlike the public list, checks the key
         .cache = paidCache(5min),
         .thinking = Service::Thinking::OpenRouter,
         .affinityField = "session_id",
         .fixedFields = R"({"plugins":[{"id":"context-compression","enabled":false}]})",
         .passesCacheMarkers = true},
        {.id = "gemini",
         .title = "Gemini",
         .place = Place::Hosted,
         .addresses = {"https://generativelanguage.googleapis.com/v1beta/openai"},
         .keyVariable = "GEMINI_API_KEY",
         .listsOtherKinds = true,
         .cache = paidCache(0s),
         .needsThoughtSignature = true},
    };
}

QList<Service> localServices() {
    return {
        llamaCpp(),
        {.id = "ollama",
         .title = "Ollama",
         .place = Place::Local,
         .addresses = {"http://127.0.0.1:11434/v1"},
         .addressVariable = "OLLAMA_HOST",
         .api = api::ollama,
         .owner = "library",
         .details = Service::Details::Ollama,
         .loadsOnDemand = true,
         .cache = oneAtATime,
         .countsCacheOnlyInOwnApi = true,
         .advice = {"Ollama keeps one prefix, so the next context is warmed only when it is applied; llama.cpp can "
                    "keep two. Releases up to 0.33.2 report no cache counts."},
         .truncationFix = "Use Ollama's own API (ollama-chat), which refuses to, or start Ollama with a larger "
                          "OLLAMA_CONTEXT_LENGTH."},
        {.id = "lmstudio",
         .title = "LM Studio",
         .place = Place::Local,
         .addresses = {"http://127.0.0.1:1234/v1"},
         .keyVariable = "LM_API_TOKEN",
         .owner = "organization_owner",
         .details = Service::Details::LmStudio,
         .loadsOnDemand = true,
         .cache = {.overlapsRequests = false, .keepsTwoPrefixes = false, .resumesReplies = false},
         .advice = {"Load the model in LM Studio first, so that its real window can be read, and set its context "
                    "overflow policy to Stop at Limit."},
         .truncationFix = "Set LM Studio's context overflow policy to Stop at Limit, and load the model with a "
                          "longer context."},
        {.id = "vllm",
         .title = "vLLM",
         .place = Place::Local,
         .addresses = {"http://127.0.0.1:8000/v1"},
         .keyVariable = "VLLM_API_KEY",
         .owner = "vllm",
         .thinking = Service::Thinking::Template,
         .resumeFields = R"({"continue_final_message":true,"add_generation_prompt":false})",
         .advice = {"Start vLLM with --enable-prompt-tokens-details to see cache counts.",
                    "Tools need --enable-auto-tool-choice and the model's --tool-call-parser."}},
        {.id = "sglang",
         .title = "SGLang",
         .place = Place::Local,
         .addresses = {"http://127.0.0.1:30000/v1"},
         .owner = "sglang",
         .thinking = Service::Thinking::Template,
         .resumeFields = R"({"continue_final_message":true})",
         .advice = {"Start SGLang with --enable-cache-report to see cache counts.",
                    "Tools need the model's --tool-call-parser."},
         .truncationFix = "Start SGLang without --allow-auto-truncate."},
        {.id = "omlx",
         .title = "oMLX",
         .place = Place::Local,
         .addresses = {"http://127.0.0.1:8000/v1"},
         .keyVariable = "OMLX_API_KEY",
         .owner = "omlx",
         .cache = {.resumesReplies = false},
         .thinking = Service::Thinking::Template},
        {.id = "litellm",
         .title = "LiteLLM",
         .addresses = {"http://127.0.0.1:4000/v1"},
         .keyVariable = "LITELLM_PROXY_API_KEY",
         .details = Service::Details::LiteLlm,
         .cache = paidCache(0s),
         .affinityHeader = "x-litellm-session-id",
         .passesCacheMarkers = true,
         .advice = {"Turn on session_affinity, so that a session stays on one cache, and "
                    "include_cost_in_streaming_usage, to see the billed cost."}},
    };
}

} // namespace

const QList<Service> &services() {
    static const QList<Service> all = localServices() << hostedServices() << managedLlamaCpp() << unknownServer();
    return all;
}

const Service &serviceNamed(const QString &id) {
    const auto found = std::ranges::find(services(), id, &Service::id);
    return found == services().end() ? services().last() : *found;
}

const Service *hostedServiceAt(const QUrl &url) {
    for (const Service &service : services())
        if (service.place == Place::Hosted && QUrl(service.addresses.first()).host() == url.host())
            return &service;
    return nullptr;
}

} // namespace coppice
