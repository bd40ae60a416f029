#include "base/result.h"

namespace coppice {

QString nameOf(ErrorCode code) {
    switch (code) {
    case ErrorCode::Cancelled:
        return u"cancelled"_s;
    case ErrorCode::Yielded:
        return u"yielded"_s;
    case ErrorCode::Usage:
        return u"usage"_s;
    case ErrorCode::BadInput:
        return u"bad_input"_s;
    case ErrorCode::BadSettings:
        return u"bad_settings"_s;
    case ErrorCode::NotFound:
        return u"not_found"_s;
    case ErrorCode::Storage:
        return u"storage"_s;
    case ErrorCode::Locked:
        return u"locked"_s;
    case ErrorCode::Unreachable:
        return u"unreachable"_s;
    case ErrorCode::Timeout:
        return u"timeout"_s;
    case ErrorCode::CutStream:
        return u"cut_stream"_s;
    case ErrorCode::BadReply:
        return u"bad_reply"_s;
    case ErrorCode::Authentication:
        return u"authentication"_s;
    case ErrorCode::Billing:
        return u"billing"_s;
    case ErrorCode::UnknownModel:
        return u"unknown_model"_s;
    case ErrorCode::RateLimited:
        return u"rate_limited"_s;
    case ErrorCode::Crowded:
        return u"crowded"_s;
    case ErrorCode::ServerFault:
        return u"server_fault"_s;
    case ErrorCode::Rejected:
        return u"rejected"_s;
    case ErrorCode::Overflow:
        return u"overflow"_s;
    case ErrorCode::NoRoom:
        return u"no_room"_s;
    case ErrorCode::BadSummary:
        return u"bad_summary"_s;
    case ErrorCode::BadToolCall:
        return u"bad_tool_call"_s;
    case ErrorCode::SpendingCap:
        return u"spending_cap"_s;
    }
    Q_UNREACHABLE();
}

} // namespace coppice
