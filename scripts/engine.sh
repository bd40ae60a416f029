# shellcheck shell=bash
# The built-in engine runs llama-server, which Debian does not package.

# Installs it if Homebrew or a conda client is there. Coppice works without it, so this never fails.
install_engine() {
    # Where Coppice looks after the PATH.
    local prefix=${XDG_DATA_HOME:-$HOME/.local/share}/coppice/llama client
    if command -v llama-server >/dev/null || [[ -x $prefix/bin/llama-server ]]; then
        return
    fi
    for client in micromamba mamba conda brew; do
        command -v $client >/dev/null || continue
        echo "Installing llama-server, for the built-in engine, with $client." >&2
        if [[ $client == brew ]]; then
            brew install llama.cpp >&2 && return
        else
            $client create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge llama.cpp >&2 && return
        fi
    done
    echo "The built-in engine needs llama-server: \`brew install llama.cpp\`, or see https://github.com/ggml-org/llama.cpp/releases." >&2
}
