// Runs before Prism, and gives the highlighter its two entry points.
(function (global, components) {
    // Qt doubles the backslash of "\/" in RegExp.source, which silently breaks the grammars that build on it.
    if (/\//.source !== "\\/") {
        const source = Object.getOwnPropertyDescriptor(RegExp.prototype, "source").get;
        Object.defineProperty(RegExp.prototype, "source", {
            get: function () { return source.call(this).split("\\/").join("/"); }
        });
    }

    const languages = JSON.parse(components).languages;
    const ids = new Map([
        ["c++", "cpp"], ["cc", "cpp"], ["cxx", "cpp"], ["h", "cpp"], ["hpp", "cpp"], ["c#", "csharp"],
        ["rs", "rust"], ["golang", "go"], ["sh", "bash"], ["zsh", "bash"], ["mjs", "javascript"],
        ["jsonl", "json"], ["jsonc", "json"], ["console", "shell-session"], ["patch", "diff"], ["math", "latex"],
        ["ps1", "powershell"], ["pl", "perl"], ["ex", "elixir"]
    ]);
    for (const id of Object.keys(languages).filter(id => id !== "meta"))
        [].concat(id, languages[id].alias || []).forEach(name => ids.set(name, id));

    // In the order of Span::Tone, from Muted on.
    const tones = new Map();
    [
        "comment prolog doctype cdata coord",
        "keyword tag atrule directive important selector title",
        "string char attr-value regex url",
        "number boolean constant symbol attr-name variable entity",
        "function class-name builtin property key",
        "inserted",
        "deleted"
    ].forEach((types, index) => types.split(" ").forEach(type => tones.set(type, index + 1)));

    function toneOf(token) {
        return [].concat(token.alias || [], token.type).map(type => tones.get(type)).find(Boolean);
    }

    const loaded = new Set();
    function missingFor(id) {
        if (!id || loaded.has(id))
            return [];
        loaded.add(id);
        return [].concat(...[].concat(languages[id].require || []).map(missingFor), id);
    }

    return {
        // The grammars to load, in order, before `language` can be highlighted.
        missingGrammars: language => missingFor(ids.get(language)),

        // Start, length and tone of each coloured stretch, in one flat list.
        highlight: function (code, language) {
            const grammar = global.Prism.languages[ids.get(language)];
            const spans = [];
            let at = 0;
            function visit(token, tone) {
                if (typeof token === "string") {
                    if (tone && token.length > 0)
                        spans.push(at, token.length, tone);
                    at += token.length;
                } else if (Array.isArray(token)) {
                    token.forEach(part => visit(part, tone));
                } else {
                    visit(token.content, toneOf(token) || tone);
                }
            }
            if (grammar)
                visit(global.Prism.tokenize(code, grammar), 0);
            return spans;
        }
    };
})
