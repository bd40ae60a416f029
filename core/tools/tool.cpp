#include "tools/tool.h"

#include "tools/sandbox/sandbox.h"

namespace coppice {

Result<QString> ToolInput::text(const QString &name) const {
    const QJsonValue value = arguments[name];
    if (!value.isString())
        return failure(ErrorCode::BadToolCall, u"The argument \"%1\" is required and must be a string."_s.arg(name));
    return value.toString();
}

Result<qint64> ToolInput::count(const QString &name, qint64 byDefault) const {
    const QJsonValue value = arguments[name];
    if (value.isUndefined() || value.isNull())
        return byDefault;
    bool isNumber = false;
    const double number = value.toVariant().toDouble(&isNumber);
    if (!isNumber || !std::isfinite(number) || number < 0)
        return failure(ErrorCode::BadToolCall, u"The argument \"%1\" must be a positive number."_s.arg(name));
    constexpr double largest = 1e15;
    return number == 0 ? byDefault : static_cast<qint64>(std::ceil(std::min(number, largest)));
}

Result<Place> ToolInput::place(const QString &name) const {
    return text(name).and_then([this](const QString &path) { return folder.locate(path); }).map([this](Place place) {
        if (const auto own = place.inside ? std::nullopt : scratchFile(scratch, place.path))
            place = {*own, place.path, true};
        return place;
    });
}

} // namespace coppice
