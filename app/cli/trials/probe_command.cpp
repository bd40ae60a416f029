#include "../chat/model_options.h"
#include "../subcommand.h"
#include "compaction/servers.h"
#include "likely_cost.h"
#include "providers/queue/profile_facts.h"
#include "reports/sheet.h"
#include "trials/probe.h"

namespace coppice::cli {
namespace {

void describeProbe(QCommandLineParser &parser) {
    parser.addOptions({
        {u"show"_s, u"Only show what is known of the server."_s},
        {u"reset"_s, u"Only forget what was learnt of it."_s},
    });
    addYesOption(parser);
    addModelOptions(parser);
}

void showProfile(Engine &engine, const Model &model) {
    Sheet sheet{u"%1 at %2"_s.arg(model.id, model.baseUrl), {u"Trait"_s, u"Value"_s, u"Evidence"_s}, 3};
    for (const ProfileFact &fact : factsOf(engine.servers().profileOf(model), {model}, engine.settings().context))
        sheet.rows += {fact.label, fact.value, fact.evidence};
    print(toPlainText(sheet).toUtf8());
}

Result<void> runProbe(const QCommandLineParser &parser) {
    const auto started = Engine::start(Home::fromEnvironment(), overridesFrom(parser));
    if (!started)
        return failure(started.error());
    Engine &engine = **started;
    return modelFrom(parser, engine).and_then([&](const Model &model) {
        Result<void> done;
        if (parser.isSet(u"reset"_s))
            engine.servers().setProfile(model, {});
        else if (!parser.isSet(u"show"_s))
            done =
                agreeToCost(parser, engine, model, usageOfProbe(model)).and_then([&] { return probe(engine, model); });
        return done.map([&] { showProfile(engine, model); });
    });
}

const Registration probeCommand({u"probe"_s, u"Measure how a server caches, in a few small requests."_s, describeProbe,
                                 runProbe});

} // namespace
} // namespace coppice::cli
