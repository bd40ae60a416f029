# shellcheck shell=bash
# Tools that Debian does not package. Tests, lint and benchmarks use them; the programs do not.
# Each use_* function installs its tool outside the checkout, once, and makes it known to the tests.

tools_folder=${XDG_CACHE_HOME:-$HOME/.cache}/coppice-tests

use_python_package() {
    command -v python3.15 >/dev/null || fail "Installing $1 needs Python 3.15."
    [[ -x $tools_folder/python/bin/pip ]] || python3.15 -m venv "$tools_folder/python"
    "$tools_folder/python/bin/pip" install --quiet --disable-pip-version-check "$@"
}

use_conda_package() {
    local prefix=$tools_folder/$1 package=$2 program=$3
    if [[ ! -x $prefix/bin/$program ]]; then
        command -v micromamba >/dev/null || fail "Installing $package needs micromamba: https://mamba.readthedocs.io"
        micromamba create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$package"
    fi
    export PATH=$PATH:$prefix/bin
}

use_npm_packages() {
    local prefix=$tools_folder/$1
    [[ $(node --print 'parseInt(process.versions.node) >= 26') == true ]] || fail "Installing $2 needs Node.js 26."
    npm install --prefix "$prefix" --no-audit --no-fund --prefer-offline --loglevel=error "${@:2}" >/dev/null
    export PATH=$prefix/node_modules/.bin:$PATH
}

use_ruff() {
    [[ -x $tools_folder/python/bin/ruff ]] || use_python_package 'ruff==0.17.*'
}

use_llama() {
    use_conda_package llama 'llama.cpp=*=cpu*' llama-server
    export COPPICE_TEST_MODEL=$tools_folder/SmolLM2-135M-Instruct.gguf
    if [[ ! -f $COPPICE_TEST_MODEL ]]; then
        use_python_package 'gguf==0.19.*' safetensors huggingface_hub
        "$tools_folder/python/bin/python" tests/model/make_model.py "$COPPICE_TEST_MODEL"
    fi
}

use_ollama() {
    use_conda_package ollama 'ollama=*=cpu*' ollama
}

# The request types of the official SDKs, and the compiler that checks requests against them.
use_vendor_sdks() {
    # Anthropic's is the last for API version 2023-06-01, which Coppice and the servers that imitate it speak.
    use_npm_packages sdks typescript@7.1.2 openai@7.83.0 @anthropic-ai/sdk@0.137.0
}

use_pi() {
    use_npm_packages npm @earendil-works/pi-coding-agent@1.12.0
}

use_mcp_servers() {
    use_npm_packages npm @modelcontextprotocol/server{-everything@2026.8.31,-filesystem@2026.8.31,@2.6.0}
}

# The version that the import's figures are held against.
use_ccusage() {
    use_npm_packages npm ccusage@20.0.24
}
