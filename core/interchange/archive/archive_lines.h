#pragma once

#include "interchange/archive/archive.h"
#include "interchange/logs/json.h"

// The lines of an archive, other than its entries, in both directions.
namespace coppice {

QByteArray headerLine(const ArchivedSession &session);
ArchivedSession headerFrom(logs::Json line);

QByteArray requestLine(const LedgerRow &row);
LedgerRow requestFrom(logs::Json line);

// It stands before the entry that it belongs to.
QByteArray spillLine(const Utf8 &text);

} // namespace coppice
