#pragma once

#include "interchange/archive/archive.h"
#include "interchange/logs/json.h"

// The lines of an archive, other than its entries, in both directions. Reading one adds to `misfits` the name of each
// field whose value is not of its kind.
namespace coppice {

QByteArray headerLine(const ArchivedSession &session);
ArchivedSession headerFrom(logs::Json line, QStringList &misfits);

QByteArray requestLine(const LedgerRow &row);
LedgerRow requestFrom(logs::Json line, QStringList &misfits);

// It stands before the entry that it belongs to.
QByteArray spillLine(const Utf8 &text);

} // namespace coppice
