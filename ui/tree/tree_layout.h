#pragma once

#include "costs/money.h"
#include "session/tree.h"

#include <QHash>
#include <QObject>
#include <QSet>
#include <QtQmlIntegration/qqmlintegration.h>

namespace coppice {

// One row of the tree, with all that its part of the graph needs.
struct TreeRow {
    Q_GADGET
    QML_VALUE_TYPE(treeRow)

public:
    enum class Joint : quint8 { None, Straight, Fork }; // to the parent; a fork comes from the lane to the left

    // The marks in a fold.
    struct Hidden {
        int shortened = 0;
        int spilled = 0;
        int failed = 0;

        bool operator==(const Hidden &) const = default;
    };

    Node node;      // for a fold, the first that it hides
    int folded = 0; // how many rows it hides
    Hidden hidden;
    int turn = 0; // how many of the user's messages lie on the way here
    int lane = 0; // every lane to its left passes it by
    Joint joint = Joint::None;
    bool goesOn = false; // a line leaves it downwards
    bool isLandmark = false;
    bool isTip = false;

    // The path on show.
    bool onPath = false;
    bool isViewed = false;
    int pathLane = -1; // where it passes this row by

    Money cost;    // from the root to here
    Money ownCost; // since the last branch point
    bool isShortened = false;
    bool breaksCache = false;

    bool standsFor(const TreeRow &old) const { return node.id == old.node.id && (folded > 0) == (old.folded > 0); }

    bool operator==(const TreeRow &) const = default;
};

enum class TreeFilter : quint8 { Conversation, Mine, Labelled, Everything };

struct TreeQuery {
    Tree tree;
    EntryId viewed = noEntry;
    EntryId leaf = noEntry;
    TreeFilter filter = TreeFilter::Conversation;
    QSet<EntryId> labelled;
    QSet<EntryId> cacheBreaks;
    QSet<EntryId> shortened; // pruned, trimmed or left out on the path on show
    QSet<EntryId> unfolded;  // runs with one of these in them stay open
    QHash<EntryId, Money> costs;
};

// A branch follows its branch point directly, one lane to the right, and the child with the most branches keeps its
// parent's lane. So 1,000 branches need at most ten lanes, and no lane depends on the path on show.
QList<TreeRow> layOutTree(const TreeQuery &query);

} // namespace coppice
