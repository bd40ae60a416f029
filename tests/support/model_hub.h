#pragma once

#include "support/scripted_server.h"

#include <QCryptographicHash>

namespace coppice::test {

// Makes `server` publish one file as Hugging Face does, and gives its URL.
inline QString publishModel(ScriptedServer &server, const QByteArray &content) {
    const QByteArray sha256 = QCryptographicHash::hash(content, QCryptographicHash::Sha256).toHex();
    const QByteArray pointer = "version https://git-lfs.github.com/spec/v1\noid sha256:" + sha256 + "\nsize " +
                               QByteArray::number(content.size()) + '\n';
    server.serve("/org/repo/raw/main/small.gguf", ScriptedReply::http(200, "text/plain", pointer));
    server.serve("/org/repo/resolve/main/small.gguf", ScriptedReply::http(302, "text/plain", {}, {"Location: /blob"}));
    server.serve("/blob", ScriptedReply::http(200, "application/octet-stream", content));
    return server.origin() + u"/org/repo/resolve/main/small.gguf"_s;
}

} // namespace coppice::test
