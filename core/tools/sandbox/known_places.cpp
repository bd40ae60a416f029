#include "tools/sandbox/known_places.h"

#include <array>

namespace coppice {
namespace {

constexpr std::array toolchains{".asdf",
                                ".bun",
                                ".cabal/packages",
                                ".cabal/store",
                                ".cache/ms-playwright",
                                ".cache/pypoetry/virtualenvs",
                                ".cargo/bin",
                                ".cargo/config.toml",
                                ".cargo/git",
                                ".cargo/registry",
                                ".conda/envs",
                                ".config/git/attributes",
                                ".config/git/config",
                                ".config/git/ignore",
                                ".deno",
                                ".gem/ruby",
                                ".ghcup",
                                ".gitconfig",
                                ".gitignore",
                                ".gitignore_global",
                                ".local/bin",
                                ".local/include",
                                ".local/lib",
                                ".local/pipx",
                                ".local/share/fnm",
                                ".local/share/mise",
                                ".local/share/pipx",
                                ".local/share/pnpm",
                                ".local/share/uv/python",
                                ".local/share/uv/tools",
                                ".local/share/virtualenvs",
                                ".m2/repository",
                                ".nuget/packages",
                                ".nvm",
                                ".opam",
                                ".pyenv",
                                ".rbenv",
                                ".rustup",
                                ".rvm",
                                ".sdkman",
                                ".tool-versions",
                                ".virtualenvs",
                                ".volta"};

constexpr std::array credentials{".aws",    ".azure", ".config", ".docker", ".git-credentials",
                                 ".gnupg",  ".kube",  ".netrc",  ".npmrc",  ".password-store",
                                 ".pypirc", ".ssh",   "snap"};
constexpr std::array systemCredentials{"/etc/gshadow", "/etc/gshadow-", "/etc/shadow",
                                       "/etc/shadow-", "/etc/ssh",      "/etc/ssl/private"};
constexpr std::array credentialVariables{"AWS_SHARED_CREDENTIALS_FILE",
                                         "GNUPGHOME",
                                         "GOOGLE_APPLICATION_CREDENTIALS",
                                         "KUBECONFIG",
                                         "XDG_CONFIG_HOME",
                                         "XDG_DATA_HOME"};

} // namespace

QStringList toolchainPlaces(const QString &userHome) {
    QStringList places;
    for (const char *name : toolchains)
        places += userHome + u'/' + QLatin1StringView(name);
    return places;
}

QStringList credentialPlaces(const QString &userHome) {
    QStringList places;
    for (const char *name : credentials)
        places += userHome + u'/' + QLatin1StringView(name);
    for (const char *path : systemCredentials)
        places += QLatin1StringView(path);
    for (const char *name : credentialVariables)
        if (const QString path = qEnvironmentVariable(name); path.startsWith(u'/') && !path.startsWith("/dev/"_L1))
            places += path;
    return places;
}

} // namespace coppice
