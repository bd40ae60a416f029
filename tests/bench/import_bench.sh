#!/usr/bin/env bash
# Reports and imports beside ccusage, on logs in which no text repeats and, if COPPICE_FIXTURES is set, on copies of
# real ones. Run it through ./run bench import.
set -euo pipefail
source scripts/packages.sh
source scripts/outside-tools.sh
use_ccusage

cli=$PWD/build/bin/coppice-cli
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export COPPICE_HOME=$scratch/home

# Prints the median wall time of some runs, and the peak memory of one more.
measure() {
    local name=$1 runs=$2 prepare=$3 command=$4
    hyperfine --shell=none --style=none --runs "$runs" --prepare "$prepare" --export-json "$scratch/times" "$command" 2>/dev/null
    $prepare
    # shellcheck disable=SC2086 # the command is split into words on purpose
    /usr/bin/time --format=%M --output="$scratch/memory" $command >/dev/null 2>&1
    printf '%-26s %7.3f s %6d MB\n' "$name" "$(jq '.results[0].median' "$scratch/times")" $(($(<"$scratch/memory") * 1024 / 1000000))
}

size_of() {
    du --summarize --apparent-size --block-size="1$2" "$1" | cut -f1
}

race() {
    local corpus=$1
    printf '\n%s: %s MB\n' "$2" "$(size_of "$corpus" MB)"
    measure ccusage 5 true "env HOME=$scratch CLAUDE_CONFIG_DIR=$corpus ccusage claude daily --offline --json"
    measure "report --logs" 5 true "$cli report --json --logs $corpus"
    measure "first import" 3 "rm -rf $COPPICE_HOME" "$cli import $corpus"
    measure "import with nothing new" 5 true "$cli import $corpus"
    measure "report once imported" 5 true "$cli report --json"
    printf '%-26s %16d MB\n' store "$(size_of "$COPPICE_HOME" MB)"
    rm -rf "$COPPICE_HOME"
    QT_QPA_PLATFORM=offscreen HOME=$scratch build/bin/import-bench "$corpus"
}

if [[ -n ${COPPICE_FIXTURES:-} ]]; then
    [[ -d $tools_folder/copied-logs ]] ||
        python3 "$COPPICE_FIXTURES/big_corpus.py" "$COPPICE_FIXTURES/logs/claude" "$tools_folder/copied-logs" >/dev/null
    race "$tools_folder/copied-logs" "Copies of real logs"
    rm -rf "$COPPICE_HOME"
    "$cli" import "$COPPICE_FIXTURES/logs" >/dev/null 2>&1
    printf '\nThe real logs: %s kB, and their store %s kB\n' "$(size_of "$COPPICE_FIXTURES/logs" kB)" "$(size_of "$COPPICE_HOME" kB)"
fi
[[ -d $tools_folder/source-logs ]] || python3 tests/bench/claude_corpus.py "$tools_folder/source-logs" --text /usr/include
race "$tools_folder/source-logs" "Real source code, with no line twice"
[[ -d $tools_folder/unique-logs ]] || python3 tests/bench/claude_corpus.py "$tools_folder/unique-logs"
race "$tools_folder/unique-logs" "Made-up words"
