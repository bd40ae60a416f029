#include "ui/tree/tree_layout.h"

#include <span>

namespace coppice {
namespace {

constexpr qsizetype mostRowsUnfolded = 24;
constexpr qsizetype shortestFold = 3;
constexpr qsizetype rowsKeptBeforeLandmark = 1;
constexpr qsizetype rowsKeptBeforeLeaf = 8;

bool isFailedReply(const Node &node) {
    return node.kind == Kind::Assistant && node.marks.testFlag(Node::Failed);
}

bool passesFilter(const Node &node, TreeFilter filter) {
    switch (filter) {
    case TreeFilter::Conversation:
        return node.kind == Kind::User || node.kind == Kind::BranchSummary || node.kind == Kind::Rewrite ||
               node.marks.testFlag(Node::Spilled) || isFailedReply(node) ||
               (node.kind == Kind::Assistant && !node.marks.testFlag(Node::CallsTools));
    case TreeFilter::Mine:
        return node.kind == Kind::User;
    case TreeFilter::Labelled:
        return false;
    case TreeFilter::Everything:
        break;
    }
    return true;
}

// A node in the tree that the filter leaves. Links are places in Tree::nodes().
struct Twig {
    int parent = -1;
    int keptAbove = -1;
    int children = 0; // in the whole tree
    int newestChild = -1;
    int olderSibling = -1;
    int tips = 0;
    int turn = 0;
    bool kept = false;
    bool onPath = false;
    Money cost;
    Money costAtFork;
};

std::vector<Twig> twigsOf(const TreeQuery &query) {
    const QList<Node> &nodes = query.tree.nodes();
    std::vector<Twig> twigs(nodes.size());
    for (int at = 0; at < nodes.size(); ++at) {
        twigs[at].parent = int(query.tree.indexOf(nodes[at].parent));
        if (twigs[at].parent >= 0)
            ++twigs[twigs[at].parent].children;
    }

    for (int at = 0; at < nodes.size(); ++at) {
        const Node &node = nodes[at];
        Twig &twig = twigs[at];
        twig.kept = twig.parent < 0 || node.id == query.viewed || node.id == query.leaf ||
                    (twig.children == 0 && query.filter != TreeFilter::Labelled) || passesFilter(node, query.filter) ||
                    query.labelled.contains(node.id) ||
                    (query.filter == TreeFilter::Conversation && query.cacheBreaks.contains(node.id));
        twig.cost = query.costs.value(node.id);
        if (twig.parent < 0)
            continue;
        const Twig &parent = twigs[twig.parent];
        twig.turn = parent.turn + (node.kind == Kind::User);
        twig.cost += parent.cost;
        twig.costAtFork = parent.children > 1 ? parent.cost : parent.costAtFork;
        twig.keptAbove = parent.kept ? twig.parent : parent.keptAbove;
        if (twig.kept)
            twig.olderSibling = std::exchange(twigs[twig.keptAbove].newestChild, at);
    }

    for (int at = int(nodes.size()) - 1; at >= 0; --at)
        if (twigs[at].kept && twigs[at].keptAbove >= 0)
            twigs[twigs[at].keptAbove].tips += twigs[at].tips = std::max(twigs[at].tips, 1);
    for (int at = int(query.tree.indexOf(query.viewed)); at >= 0; at = twigs[at].keptAbove)
        twigs[at].onPath = true;
    return twigs;
}

// Gathers rows, and folds each straight run when it ends.
class FoldingRows {
public:
    FoldingRows(const TreeQuery &query, bool folds) : m_query(query), m_folds(folds) {}

    void add(const TreeRow &row) {
        if (!row.isLandmark && m_folds) {
            m_run.push_back(row);
            return;
        }
        endRun(row.node.id == m_query.leaf ? rowsKeptBeforeLeaf : rowsKeptBeforeLandmark);
        m_rows += row;
    }

    QList<TreeRow> take() { return std::move(m_rows); }

private:
    // The viewed row is lifted out of a fold, but folds nothing: a click never moves the rows under the pointer.
    void endRun(qsizetype keptAtEnd) {
        const std::span<const TreeRow> run(m_run);
        const bool opened =
            std::ranges::any_of(run, [&](const TreeRow &row) { return m_query.unfolded.contains(row.node.id); });
        const auto hidden = run.first(opened ? 0 : std::max<qsizetype>(std::ssize(run) - keptAtEnd, 0));
        const size_t viewed = std::ranges::find(hidden, true, &TreeRow::isViewed) - hidden.begin();
        fold(hidden.first(viewed));
        if (viewed < hidden.size()) {
            m_rows += hidden[viewed];
            fold(hidden.subspan(viewed + 1));
        }
        show(run.subspan(hidden.size()));
        m_run.clear();
    }

    void fold(std::span<const TreeRow> rows) {
        if (std::ssize(rows) < shortestFold) {
            show(rows);
            return;
        }
        TreeRow &fold = m_rows.emplace_back(rows.front());
        fold.folded = int(rows.size());
        for (const TreeRow &row : rows) {
            fold.hidden.shortened += row.isShortened;
            fold.hidden.spilled += row.node.marks.testFlag(Node::Spilled);
            fold.hidden.failed += row.node.marks.testFlag(Node::Failed);
        }
    }

    void show(std::span<const TreeRow> rows) { std::ranges::copy(rows, std::back_inserter(m_rows)); }

    const TreeQuery &m_query;
    bool m_folds;
    std::vector<TreeRow> m_run;
    QList<TreeRow> m_rows;
};

void markWherePathPasses(QList<TreeRow> &rows) {
    int lane = -1;
    for (TreeRow &row : rows) {
        if (row.onPath)
            lane = row.isViewed ? -1 : row.lane;
        else
            row.pathLane = lane;
    }
}

} // namespace

QList<TreeRow> layOutTree(const TreeQuery &query) {
    const std::vector<Twig> twigs = twigsOf(query);
    FoldingRows rows(query, std::ranges::count(twigs, true, &Twig::kept) > mostRowsUnfolded);

    struct Visit {
        int at = 0;
        int lane = 0;
        TreeRow::Joint joint = TreeRow::Joint::None;
        bool beginsBranch = true;
    };
    std::vector<Visit> pending;
    for (int at = int(twigs.size()) - 1; at >= 0; --at)
        if (twigs[at].parent < 0)
            pending.push_back({.at = at});

    while (!pending.empty()) {
        const Visit visit = pending.back();
        pending.pop_back();
        const Node &node = query.tree.nodes()[visit.at];
        const Twig &twig = twigs[visit.at];
        const bool branches = twig.newestChild >= 0 && twigs[twig.newestChild].olderSibling >= 0;
        const bool breaksCache = query.cacheBreaks.contains(node.id);
        rows.add({.node = node,
                  .turn = twig.turn,
                  .lane = visit.lane,
                  .joint = visit.joint,
                  .goesOn = twig.newestChild >= 0,
                  .isLandmark = visit.beginsBranch || branches || twig.newestChild < 0 || node.id == query.leaf ||
                                node.marks.testFlag(Node::Compacts) || isFailedReply(node) || breaksCache ||
                                query.labelled.contains(node.id),
                  .isTip = twig.children == 0,
                  .onPath = twig.onPath,
                  .isViewed = node.id == query.viewed,
                  .cost = twig.cost,
                  .ownCost = twig.cost - twig.costAtFork,
                  .isShortened = twig.onPath && query.shortened.contains(node.id),
                  .breaksCache = breaksCache});

        int main = twig.newestChild;
        for (int child = main; child >= 0; child = twigs[child].olderSibling)
            main = twigs[child].tips > twigs[main].tips ? child : main;
        if (main >= 0)
            pending.push_back({main, visit.lane, TreeRow::Joint::Straight, branches});
        for (int child = twig.newestChild; child >= 0; child = twigs[child].olderSibling)
            if (child != main)
                pending.push_back({child, visit.lane + 1, TreeRow::Joint::Fork, true});
    }

    QList<TreeRow> laidOut = rows.take();
    markWherePathPasses(laidOut);
    return laidOut;
}

} // namespace coppice
