# shellcheck shell=bash
# `./run sanitize` and `./run fuzz`.

build_sanitized() {
    local preset=$1
    install_for test sanitizers
    [[ -f build-$preset/build.ninja ]] || cmake --preset "$preset" --log-level=WARNING
    ninja -C "build-$preset" "${@:2}"
}

# The sanitizer sees only the locks and queues of code that was built with it. So this builds the parts of Qt that the
# engine uses, from the source of the installed Debian package, and puts them in the place of the installed ones.
use_thread_sanitized_qt() {
    local version folder
    version=$(dpkg-query --show --showformat='${source:Version}' qt6-base-dev)
    folder=${tools_folder:?}/qt-$version-thread
    if [[ ! -d $folder/source ]]; then
        mkdir -p "$folder/lists/partial"
        # shellcheck disable=SC2016 # apt fills these in
        apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >"$folder/sources.list"
        local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/sources.list" -o Dir::Etc::SourceParts=/dev/null
            -o "Dir::State::Lists=$folder/lists" -o "Dir::Cache=$folder")
        (cd "$folder" && "${apt[@]}" update && "${apt[@]}" source "qt6-base=$version" && mv qt6-base-*/ source)
    fi
    [[ -f $folder/build/build.ninja ]] || cmake -G Ninja -S "$folder/source" -B "$folder/build" --log-level=WARNING \
        -D CMAKE_C_COMPILER=clang-19 -D CMAKE_CXX_COMPILER=clang++-19 -D CMAKE_BUILD_TYPE=Debug \
        -D CMAKE_CXX_FLAGS_DEBUG=-g1 -D FEATURE_sanitize_thread=ON -DFEATURE_{gui,widgets,sql,xml}=OFF \
        -D FEATURE_forkfd_pidfd=OFF # the sanitizer cannot follow a process that clone() starts
    ninja -C "$folder/build" Core Concurrent Network Test
    export LD_LIBRARY_PATH=$folder/build/lib
}

sanitize() {
    local kind=${1:-} pattern=${2:-}
    case $kind in
        address) build_sanitized address ;;
        thread)
            build_sanitized thread {store,checkpoints,interchange,engine}-tests
            use_thread_sanitized_qt
            ;;
        *) fail "Name a sanitizer: address or thread." ;;
    esac
    [[ $kind == address || -n $pattern ]] || pattern='^(store|checkpoints|interchange|engine)/'

    # Findings go to files, so that none is missed in a program that a test starts and then kills.
    local findings=$PWD/build-$kind/findings status=0
    rm -rf "$findings" && mkdir "$findings"
    export ASAN_OPTIONS=log_path=$findings/process:detect_stack_use_after_return=1
    export LSAN_OPTIONS=suppressions=$PWD/tests/sanitizers/leaks.txt:print_suppressions=0
    export UBSAN_OPTIONS=log_path=$findings/process:print_stacktrace=1
    export TSAN_OPTIONS=log_path=$findings/process:die_after_fork=0:suppressions=$PWD/tests/sanitizers/races.txt
    ctest_with_display --test-dir "build-$kind" --output-on-failure --tests-regex "${pattern:-.}" || status=$?
    if grep --recursive '^SUMMARY' "$findings"; then
        status=1
    fi
    return $status
}

# The words that the parsers compare their input with, since libFuzzer cannot see into Qt or simdjson.
fuzz_dictionary() {
    grep --recursive --only-matching --no-filename '"[A-Za-z_.<>/-]\{2,40\}"' \
        core/providers/wire core/interchange core/session core/tools/mcp --include='*.cpp' --include='*.h' |
        grep -v '[.]h"' | sort -u | sed 's/"/\\"/g; s/.*/"&"/'
}

fuzz() {
    build_sanitized fuzz fuzzer
    local targets=("$@") target seeds
    (($#)) || targets=(streams logs import mcp texts)
    fuzz_dictionary >build-fuzz/dictionary
    for target in "${targets[@]}"; do
        seeds=tests/fuzz/seeds/${target/import/logs}
        [[ -d $seeds ]] || fail "tests/fuzz has no target called $target."
        mkdir -p "build-fuzz/corpus/$target"
        COPPICE_FUZZ_TARGET=$target UBSAN_OPTIONS=print_stacktrace=1 build-fuzz/bin/fuzzer \
            -max_total_time="${COPPICE_FUZZ_SECONDS:-600}" -max_len=4096 -dict=build-fuzz/dictionary \
            -artifact_prefix="build-fuzz/$target-" -print_final_stats=1 "build-fuzz/corpus/$target" "$seeds"
    done
}
