#include "support/test_registry.h"
#include "ui/tree/tree_layout.h"

#include <QRandomGenerator>
#include <QTest>

namespace coppice {
namespace {

// Adds `count` messages below `parent`, and returns the last.
EntryId growRun(Tree &tree, EntryId parent, int count) {
    while (count-- > 0) {
        const EntryId id = tree.nodes().size() + 1;
        const Node *above = tree.find(parent);
        tree.add({.id = id,
                  .parent = parent,
                  .kind = !above                      ? Kind::Setup
                          : above->kind == Kind::User ? Kind::Assistant
                                                      : Kind::User});
        parent = id;
    }
    return parent;
}

// A row is its id, or the size of its fold in brackets, after a dot for each lane; a star marks the path.
QString sketchOf(const QList<TreeRow> &rows) {
    QStringList lines;
    for (const TreeRow &row : rows)
        lines += u"."_s.repeated(row.lane) + (row.folded ? u"(%1)"_s.arg(row.folded) : QString::number(row.node.id)) +
                 (row.onPath ? u"*"_s : QString());
    return lines.join(u' ');
}

} // namespace

class TreeLayoutTest : public QObject {
    Q_OBJECT

private slots:
    void aBranchFollowsItsBranchPointOneLaneOver() {
        Tree tree;
        growRun(tree, noEntry, 5);
        const EntryId leaf = growRun(tree, 3, 2);
        QCOMPARE(sketchOf(layOutTree({.tree = tree, .viewed = leaf, .leaf = leaf})), u"1* 2* 3* .4 .5 6* 7*"_s);
        QCOMPARE(sketchOf(layOutTree({.tree = tree, .viewed = 4, .leaf = leaf})), u"1* 2* 3* .4* .5 6 7"_s);
    }

    void straightRunsFoldAndBranchPointsStay() {
        Tree tree;
        growRun(tree, noEntry, 101);
        const EntryId leaf = growRun(tree, 51, 30);
        TreeQuery query{.tree = tree, .viewed = leaf, .leaf = leaf, .labelled = {20}};
        QCOMPARE(sketchOf(layOutTree(query)), u"1* (17)* 19* 20* (29)* 50* 51* .52 .(47) .100 .101 102* (20)* "
                                              "123* 124* 125* 126* 127* 128* 129* 130* 131*"_s);
        query.viewed = 70;
        QVERIFY(sketchOf(layOutTree(query)).contains(u".52* .(17)* .70* .(29) .100 .101 102 "));
        query.unfolded = {71};
        QVERIFY(sketchOf(layOutTree(query)).contains(u".52* .53* .54* "));
    }

    void filtersKeepTheShape() {
        Tree tree;
        growRun(tree, noEntry, 7);
        const EntryId leaf = growRun(tree, 3, 4);
        TreeQuery query{.tree = tree, .viewed = leaf, .leaf = leaf, .filter = TreeFilter::Mine, .labelled = {5}};
        QCOMPARE(sketchOf(layOutTree(query)), u"1* 2* .4 .5 .6 .7 8* 10* 11*"_s);
        query.filter = TreeFilter::Labelled;
        QCOMPARE(sketchOf(layOutTree(query)), u"1* .5 11*"_s);
    }

    void aTipHoldsTheCostOfItsPathAndOfItsOwnPart() {
        Tree tree;
        growRun(tree, noEntry, 5);
        const EntryId leaf = growRun(tree, 3, 2);
        const QList<TreeRow> rows =
            layOutTree({.tree = tree, .viewed = leaf, .leaf = leaf, .costs = {{3, {100}}, {5, {20}}, {7, {3}}}});
        QCOMPARE(rows[4].cost.picodollars, 120);
        QCOMPARE(rows[4].ownCost.picodollars, 20);
        QCOMPARE(rows[6].cost.picodollars, 103);
    }

    void inAnyTreeEachLineLeadsToTheParentAndLanesStayFew() {
        QRandomGenerator random(3);
        for (int round = 0; round < 40; ++round) {
            Tree tree;
            EntryId leaf = growRun(tree, noEntry, 2);
            const int branches = round == 0 ? 300 : random.bounded(1, 40);
            for (int branch = 0; branch < branches; ++branch)
                leaf = growRun(tree, random.bounded(leaf) + 1, random.bounded(1, 15));
            const EntryId viewed = random.bounded(leaf) + 1;
            const QList<TreeRow> rows =
                layOutTree({.tree = tree, .viewed = viewed, .leaf = leaf, .filter = TreeFilter::Everything});

            QHash<int, EntryId> lastInLane;
            qsizetype covered = 0;
            for (const TreeRow &row : rows) {
                QCOMPARE(lastInLane.value(row.lane - (row.joint == TreeRow::Joint::Fork)), row.node.parent);
                QCOMPARE(row.onPath, tree.isOnPath(row.node.id, viewed));
                QVERIFY((1 << row.lane) <= branches + 1);
                EntryId last = row.node.id;
                for (int hidden = 1; hidden < row.folded; ++hidden)
                    last = tree.childrenOf(last).first();
                lastInLane[row.lane] = last;
                covered += std::max(row.folded, 1);
            }
            QCOMPARE(covered, tree.nodes().size());
            QCOMPARE(std::ranges::count(rows, true, &TreeRow::isViewed), 1);
        }
    }
};

COPPICE_TEST(TreeLayoutTest)

} // namespace coppice

#include "tree_layout_test.moc"
