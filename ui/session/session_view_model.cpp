#include "ui/session/session_view_model.h"

#include "base/overloaded.h"
#include "engine/engine_thread.h"

namespace coppice {
namespace {

bool movesLeaf(const command::Command &command) {
    return match(
        command, [](const command::Send &send) { return send.parent.has_value(); },
        [](const command::Continue &) { return true; }, [](const command::GoTo &) { return true; },
        [](const command::RestoreFiles &) { return true; }, [](const command::UndoRestore &) { return true; },
        [](const command::EditSummary &edit) { return edit.rewrite != noEntry; },
        [](const command::UndoRewrite &undo) { return undo.rewrite != noEntry; }, [](const auto &) { return false; });
}

} // namespace

SessionViewModel::SessionViewModel(EngineThread &engine, SessionId id, QObject *parent)
    : QObject(parent), m_engine(engine), m_info{.id = id} {}

void SessionViewModel::view(int entry) {
    if (!m_tree.find(entry))
        return;
    m_joinsLeaf = false;
    announceMove(leaf(), std::exchange(m_viewed, entry));
}

void SessionViewModel::reveal(int entry) {
    if (!m_tree.find(entry))
        return;
    if (!m_tree.isOnPath(entry, m_viewed))
        view(int(m_tree.isOnPath(entry, leaf()) ? leaf() : m_tree.newestBelow(entry)));
    emit revealRequested(entry);
}

void SessionViewModel::retry() {
    perform(command::Continue{.parent = branchPoint()});
}

void SessionViewModel::stop() {
    perform(command::Stop{});
}

void SessionViewModel::compact(const QString &instructions) {
    if (!isAtLeaf())
        perform(command::GoTo{.entry = m_viewed});
    perform(command::Compact{instructions.toUtf8()});
}

void SessionViewModel::send(const Blocks &blocks, bool steers) {
    perform(command::Send{.blocks = blocks, .steers = steers, .parent = branchPoint()});
}

void SessionViewModel::perform(const command::Command &command) {
    m_joinsLeaf |= movesLeaf(command);
    m_engine.perform(id(), command);
}

void SessionViewModel::receive(const event::Event &event) {
    const EntryId leafBefore = leaf();
    const EntryId viewedBefore = m_viewed;
    m_turn.receive(event);
    m_context.receive(event);
    match(
        event, [this](const event::Opened &opened) { reset(opened); },
        [this](const event::Appended &appended) { append(appended.entry); },
        [this](const event::LeafMoved &moved) {
            if (isAtLeaf() || std::exchange(m_joinsLeaf, false))
                m_viewed = moved.leaf;
            m_info.leaf = moved.leaf;
            m_setup = moved.setup;
            emit setupChanged();
        },
        [this](const event::Titled &titled) {
            m_info.title = titled.title;
            emit infoChanged();
        },
        [](const auto &) {});
    announceMove(leafBefore, viewedBefore);
    emit happened(event);
}

void SessionViewModel::reset(const event::Opened &opened) {
    if (isAtLeaf() || !opened.tree.find(m_viewed))
        m_viewed = opened.info.leaf;
    m_info = opened.info;
    m_tree = opened.tree;
    m_setup = opened.setup;
    m_readOnly = opened.readOnly;
    emit treeReset();
    emit infoChanged();
    emit setupChanged();
}

void SessionViewModel::append(const EntryPtr &entry) {
    if (isAtLeaf() || (m_joinsLeaf && entry->parent != leaf())) {
        m_viewed = entry->id;
        m_joinsLeaf = false;
    }
    m_info.leaf = entry->id;
    m_tree.add(Node::of(*entry));
    emit appended(entry);
    if (const auto *setup = entry->as<Setup>()) {
        m_setup = *setup;
        emit setupChanged();
    }
}

void SessionViewModel::announceMove(EntryId leafBefore, EntryId viewedBefore) {
    if (leafBefore != leaf())
        emit leafChanged();
    if (viewedBefore != m_viewed)
        emit viewedChanged();
    if ((leafBefore == viewedBefore) != isAtLeaf())
        emit atLeafChanged();
}

std::optional<EntryId> SessionViewModel::branchPoint() const {
    return isAtLeaf() ? std::nullopt : std::optional(m_viewed);
}

} // namespace coppice
