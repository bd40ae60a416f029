#pragma once

#include "interchange/logged_spending.h"
#include "store/store.h"

namespace coppice {

// Puts each claimed request into the ledger once, in this import and all others. Returns how many were new.
Result<qsizetype> bookClaims(const Store &store, QList<Claims> &all);

} // namespace coppice
