#pragma once

#include "context/prompt.h"
#include "costs/ledger_row.h"

namespace coppice {

// A part of a prompt as text. Offsets and diffs refer to these bytes.
Utf8 bytesOf(const ToolSpec &tool);
Utf8 bytesOf(const Message &message);

// These also cover what is sent but not shown, such as signatures and ids.
Hash hashOf(const ToolSpec &tool);
Hash hashOf(const Message &message);

// The fingerprints of all the starts of one prompt.
class Prefixes {
public:
    explicit Prefixes(const Prompt &prompt);

    Fingerprint whole() const { return {m_hashes.last(), m_hashes.size() - 1}; }
    // Whether the prompt merely extends the one with this fingerprint, for the same model.
    bool contain(const Fingerprint &earlier) const {
        return earlier.messages < m_hashes.size() && m_hashes[earlier.messages] == earlier.hash;
    }

private:
    QList<quint64> m_hashes; // the head's, then one more with each message
};

// The settings that a server's cache depends on, by name.
QList<std::pair<QString, Utf8>> cacheSettingsOf(const Setup &setup);

} // namespace coppice
