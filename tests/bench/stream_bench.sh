#!/usr/bin/env bash
# From start to exit for one reply that streams as fast as it is read: Coppice beside pi.
set -euo pipefail
source scripts/packages.sh
source scripts/outside-tools.sh
use_pi

coppice=${COPPICE_CLI:-$PWD/build/bin/coppice-cli}
scratch=$(mktemp -d)
coproc server { exec python3 tests/bench/stream_server.py 2>/dev/null; }
server_id=$!
trap 'kill $server_id; rm -rf "$scratch"' EXIT
read -r port <&"${server[0]}"
url=http://127.0.0.1:$port/v1

cd "$scratch"
export COPPICE_HOME=$scratch/coppice PI_CODING_AGENT_DIR=$scratch PI_OFFLINE=1
for words in 1 10000 100000; do
    jq --null-input --arg url "$url" --arg id "words$words" \
        '{providers: {bench: {baseUrl: $url, api: "openai-completions", apiKey: "none", models: [{$id, contextWindow: 1000000}]}}}' \
        >models.json
    hyperfine --warmup 1 --runs 5 --style basic \
        --command-name "Coppice, $words events" \
        "'$coppice' chat --base-url $url --model words$words --context-window 1000000 -p Hello" \
        --command-name "pi, $words events" "pi --provider bench --model words$words -p Hello"
done
