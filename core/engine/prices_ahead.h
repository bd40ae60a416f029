#pragma once

#include "reports/requests/inspection.h"
#include "settings/settings.h"

// Joins the store's record of a session to what is known of its server. Any thread may call these with its own store.
namespace coppice {

// The record must outlive the result.
OutlookLookup outlooksFor(const SessionRecord &record, const Settings &settings);

// What going on from `leaf` would cost. `change` prices another model or other tools before they are chosen; show the
// answer with rereadSentence().
Result<Forecast> forecastFor(const SessionRecord &record, const Settings &settings, EntryId leaf,
                             const std::function<void(Setup &)> &change = {});
// For a caller that does not have the session's tree.
Result<Forecast> forecastFor(const Store &store, const Settings &settings, SessionId session, EntryId leaf,
                             const std::function<void(Setup &)> &change = {});

// Offers the tools of `waiting` at their price.
Result<QString> toolChangeSentence(const Store &store, const Settings &settings, SessionId session, EntryId leaf,
                                   const Setup &waiting);

} // namespace coppice
