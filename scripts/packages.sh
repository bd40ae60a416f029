# shellcheck shell=bash
# The Debian packages that each job needs, and how they get installed.

# What the programs need to run, besides the libraries that they link.
runtime_packages=(
    qml6-module-qtquick qml6-module-qtquick-controls qml6-module-qtquick-templates qml6-module-qtquick-window
    qml6-module-qtquick-layouts qml6-module-qtquick-shapes qml6-module-qtquick-dialogs
    qml6-module-qtqml qml6-module-qtqml-models qml6-module-qtqml-workerscript qml6-module-qt-labs-folderlistmodel
    fonts-inter fonts-jetbrains-mono fonts-noto-color-emoji fonts-wqy-microhei
    ca-certificates bubblewrap git poppler-utils libsecret-1-0
)
product_packages=(
    g++ cmake ninja-build pkgconf ccache mold
    qt6-base-dev qt6-declarative-dev qt6-svg-dev qtkeychain-qt6-dev
    libsqlite3-dev libsqlitecpp-dev libxxhash-dev libzstd-dev libsimdjson-dev libexpected-dev
    libmd4c-dev libmd4c-html0-dev node-prismjs bootstrap-icons
    "${runtime_packages[@]}"
)
test_packages=(qml6-module-qttest librapidcheck-dev xvfb xauth xdotool gnome-keyring dbus-daemon)
lint_packages=(clang-tidy-19 clang-format-19 shellcheck jq)
bench_packages=(hyperfine time jq)
sanitizer_packages=(clang-19 libclang-rt-19-dev llvm-19 dpkg-dev libb2-dev libdouble-conversion-dev libpcre2-dev libssl-dev)
deb_packages=(dpkg-dev file)

fail() {
    echo "$*" >&2
    exit 1
}

missing_packages() {
    local package
    for package in "$@"; do
        # A library has a line for each architecture.
        grep -qx installed <(dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null) ||
            echo "$package"
    done
}

install_packages() {
    local missing as_root=()
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]})) || return 0

    local by_hand="Some packages are missing. As root, run:

    apt-get update && apt-get install --no-install-recommends ${missing[*]}
"
    if ((EUID != 0)); then
        command -v sudo >/dev/null || fail "$by_hand"
        echo "Installing with sudo: ${missing[*]}" >&2
        sudo true 2>/dev/null || fail "$by_hand"
        as_root=(sudo)
    fi
    "${as_root[@]}" apt-get update -qq || fail "$by_hand"
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" ||
        fail "$by_hand"
}

# Installs what the programs need, and what the named jobs (test, lint, bench, sanitizers, deb) need besides.
install_for() {
    if ! command -v dpkg-query >/dev/null; then
        echo "This system does not use apt, so nothing is installed. scripts/packages.sh lists what is needed." >&2
        return
    fi
    local wanted=("${product_packages[@]}") job
    for job in "$@"; do
        case $job in
            test) wanted+=("${test_packages[@]}") ;;
            lint) wanted+=("${lint_packages[@]}") ;;
            bench) wanted+=("${bench_packages[@]}") ;;
            sanitizers) wanted+=("${sanitizer_packages[@]}") ;;
            deb) wanted+=("${deb_packages[@]}") ;;
        esac
    done
    install_packages "${wanted[@]}" "$(svg_plugin_package)"
    install_packages "$(svg_plugin_package)" # in case apt had no lists to tell it from
}

# Debian 13 moved the SVG image plugin to a package of its own.
svg_plugin_package() {
    local version
    version=$(dpkg-query --show --showformat='${Version}' qt6-svg-dev 2>/dev/null) || true
    [[ -n $version ]] || version=$(apt-cache show --no-all-versions qt6-svg-dev 2>/dev/null | sed -n 's/^Version: //p') || true
    if dpkg --compare-versions "$version" ge 6.6; then
        echo qt6-svg-plugins
    else
        echo libqt6svg6
    fi
}
