#include "providers/wire/server_errors.h"

#include "base/valid_json.h"
#include "providers/services.h"

#include <QDateTime>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRandomGenerator>
#include <QRegularExpression>

namespace coppice {
namespace {

QRegularExpression phrases(const char *pattern) {
    return QRegularExpression(QString::fromLatin1(pattern), QRegularExpression::CaseInsensitiveOption);
}

// A server that asks for a longer wait is not waited for.
constexpr std::chrono::seconds longestRetryWait{60};

// What a server said, from any of the shapes in which servers say it.
struct Complaint {
    int status = 0;
    QString message;
    QString clues; // the message with its type, code and other fields
    bool isPage = false;

    explicit Complaint(const FailedResponse &response) : status(response.status) {
        const QByteArray body = toValidJson(response.body.left(100'000)).trimmed();
        const QJsonDocument document = QJsonDocument::fromJson(body);
        const QJsonObject root = document.isArray() ? document.array().at(0).toObject() : document.object();
        const QJsonObject error = root[u"error"].toObject(root[u"detail"].toObject(root));
        isPage = body.startsWith('<');
        message =
            error[u"message"].toString(error[u"error"].toString(root[u"detail"].toString(QString::fromUtf8(body))));
        if (const QString upstream = error[u"metadata"][u"raw"].toString(); !upstream.isEmpty())
            message += u": "_s + upstream;
        if (isPage)
            message = phrases("<title[^>]*>([^<]*)").match(message).captured(1);
        clues = isPage ? QString() : message + u' ' + QString::fromUtf8(QJsonDocument(error).toJson());
        message = excerptOf(message.toUtf8(), 500);
        if (const int code = error[u"code"].toInt(); status == 200 && code >= 400)
            status = code;
    }

    bool says(const char *pattern) const { return clues.contains(phrases(pattern)); }
    bool refusesImages() const {
        return says("(not|that) support (image|vision|multimodal)|not a multimodal model|at most 0 image|"
                    "(image|vision|multimodal)( input)?s? (is |are )?not supported|unknown variant .image_url|"
                    "image_url is only supported");
    }
};

ErrorCode codeOfComplaint(const Complaint &complaint) {
    const int status = complaint.status;
    if (complaint.says("context size has been exceeded"))
        return ErrorCode::Crowded;
    if (complaint.refusesImages())
        return ErrorCode::Rejected;
    if (status == 402 ||
        complaint.says("insufficient.(quota|balance|credits|funds)|billing_(error|hard_limit|not_active)|"
                       "credit balance|budget.(has been )?exceeded|reached your .{0,30}usage limit|key limit exceeded"))
        return ErrorCode::Billing;
    if (status == 429 || complaint.says("rate.limit|too many requests"))
        return ErrorCode::RateLimited;
    if (status == 413 ||
        complaint.says("prompt (is )?too long|request_too_large|context_length_exceeded|exceed_context_size|"
                       "maximum context length|ContextWindowExceeded|input token count.* exceeds the maximum|"
                       "(exceeds?|longer than|greater than) (the )?(available |model's |max )?context "
                       "(window|size|length|limit)|loaded with (a )?context length of"))
        return ErrorCode::Overflow;
    if (status == 401 || (status == 403 && !complaint.isPage) ||
        complaint.says("authentication_error|api.key.(not.valid|invalid)|(invalid|valid).api.key"))
        return ErrorCode::Authentication;
    if (complaint.says(R"(model_not_found|(unknown|invalid|no such|not a valid) model|^model:|)"
                       R"(model.{0,120}(not found|not exist))"))
        return ErrorCode::UnknownModel;
    if (status >= 500 || status == 408 || status == 409 || (status == 200 && !complaint.says("invalid_")))
        return ErrorCode::ServerFault;
    return ErrorCode::Rejected;
}

std::optional<qint64> windowInComplaint(const Complaint &complaint) {
    const auto found = phrases(R"((?|"n_ctx": (\d+)|> (\d+) maximum|tokens allowed \((\d+)|)"
                               R"(context (?:length|size|window)(?: is| of)?(?: only)? \(?(\d+)))")
                           .match(complaint.clues);
    const qint64 window = found.captured(1).toLongLong();
    return window >= 256 ? std::optional(window) : std::nullopt;
}

std::optional<std::chrono::milliseconds> requestedWait(const FailedResponse &response) {
    const auto wait = [](double milliseconds) {
        return std::chrono::milliseconds(static_cast<qint64>(milliseconds > 0 ? std::min(milliseconds, 1e10) : 0));
    };
    bool isNumber = false;
    if (const double given = response.headers.value("retry-after-ms").toDouble(&isNumber); isNumber)
        return wait(given);
    QByteArray header = response.headers.value("retry-after");
    if (const double seconds = header.toDouble(&isNumber); isNumber)
        return wait(seconds * 1000);
    const QDateTime moment =
        QDateTime::fromString(QString::fromLatin1(header.replace("GMT", "+0000")), Qt::RFC2822Date);
    if (moment.isValid())
        return wait(static_cast<double>(QDateTime::currentDateTimeUtc().msecsTo(moment)));
    return {};
}

// What happened, with %1 for the server, and what to do about it.
std::pair<QString, QString> wordsFor(ErrorCode code, const Model &model) {
    const QString variable = usualKeyVariable(serviceNamed(model.service), model.baseUrl);
    switch (code) {
    case ErrorCode::Authentication:
        return {u"%1 wants a valid key"_s,
                u"Enter it under Settings, Servers, or set %1(COPPICE_API_KEY with --base-url)."_s.arg(
                    variable.isEmpty() ? u"its keyVariable "_s : variable + u' ')};
    case ErrorCode::Billing:
        return {u"%1 reports a billing problem"_s, u"Add credit or raise the limit in your account there."_s};
    case ErrorCode::UnknownModel:
        return {u"%1 does not have the model"_s, u"Pick another; `coppice-cli models` lists them."_s};
    case ErrorCode::RateLimited:
        return {u"%1 is limiting requests"_s, {}};
    case ErrorCode::Overflow:
        return {u"The prompt is too long for %1"_s, {}};
    case ErrorCode::Crowded:
        return {u"%1 has no room for this request beside another"_s, {}};
    case ErrorCode::ServerFault:
        return {u"%1 failed"_s, {}};
    default:
        return {u"%1 refused the request"_s, {}};
    }
}

Error errorOfComplaint(const Complaint &complaint, const FailedResponse &response, const Model &model) {
    ErrorCode code = codeOfComplaint(complaint);
    auto [cause, remedy] = wordsFor(code, model);
    const int status = complaint.status;
    if (status >= 300 && status < 400) {
        cause =
            u"%1 redirects to "_s + QUrl::fromEncoded(response.headers.value("location")).toString(QUrl::RemoveQuery);
        remedy = u"Coppice follows no redirect, so that a key never reaches another host. If you trust that address, "
                 u"use it as the base URL."_s;
    } else if (complaint.refusesImages()) {
        cause = u"%1 takes no images for this model"_s;
    } else if (response.isForeign ||
               (code == ErrorCode::Rejected && (complaint.isPage || status == 404 || status == 405))) {
        code = ErrorCode::BadReply;
        cause = complaint.isPage ? u"%1 answered with a web page"_s : u"%1 does not speak "_s + model.api + u" there"_s;
        remedy = u"Check the base URL, %1, and the API."_s.arg(model.baseUrl);
    }

    QString message = aboutServer(cause, model);
    if (status != 200)
        message += u" (HTTP %1)"_s.arg(status);
    if (!complaint.message.isEmpty())
        message += u": "_s + complaint.message;
    return {code, (message + (message.endsWith(u'.') ? u" "_s : u". "_s) + remedy).trimmed()};
}

} // namespace

bool refusesTools(const Error &error) {
    // As Ollama, OpenRouter, vLLM, llama.cpp and others word it.
    static const QRegularExpression refusal(
        u"(not|n't|that) support (tools|tool use|tool call|function call)|--enable-auto-tool-choice|tools param requires|"
        u"(tools|tool use|tool calling|function calling)\\W* (is|are) not supported"_s,
        QRegularExpression::CaseInsensitiveOption);
    return error.message.contains(refusal);
}

void explainFailure(const FailedResponse &response, const Model &model, Reply &reply) {
    const Complaint complaint(response);
    Error error = errorOfComplaint(complaint, response, model);
    const ErrorCode code = error.code;
    reply.retryAfter = requestedWait(response);
    reply.refusedImages = complaint.refusesImages();
    if (code == ErrorCode::Overflow)
        reply.reportedWindow = windowInComplaint(complaint);

    // A 402 with a wait is a limit on what is in flight, not an empty account.
    reply.retryable = code == ErrorCode::RateLimited || code == ErrorCode::ServerFault || code == ErrorCode::Crowded ||
                      (complaint.status == 402 && reply.retryAfter);
    if (const QByteArray told = response.headers.value("x-should-retry");
        !told.isEmpty() && code != ErrorCode::Billing && code != ErrorCode::Overflow)
        reply.retryable = told == "true";
    if (reply.retryAfter && *reply.retryAfter > longestRetryWait)
        error.message += u" It asks for a wait of %1 s."_s.arg(reply.retryAfter->count() / 1000);
    reply.error = std::move(error);
}

std::optional<std::chrono::milliseconds> retryDelay(const Reply &failed, int attempts) {
    // A server that is not there at all seldom appears, and the user is waiting to be told.
    const int mostAttempts = failed.error && failed.error->code == ErrorCode::Unreachable ? 3 : 8;
    if (!failed.retryable || attempts >= mostAttempts || (failed.retryAfter && *failed.retryAfter > longestRetryWait))
        return {};
    if (failed.retryAfter)
        return failed.retryAfter;
    const int full = 500 << std::clamp(attempts - 1, 0, 4);
    return std::chrono::milliseconds(full - QRandomGenerator::global()->bounded(full / 4));
}

} // namespace coppice
