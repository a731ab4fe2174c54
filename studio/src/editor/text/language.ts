// Colours for script text. It knows words only; what they mean is the compiler's to say.
import { HighlightStyle, StreamLanguage, type StringStream, syntaxHighlighting } from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

// Few of these are reserved, so one counts only where it is not used as a name.
const KEYWORDS = new Set(
    `agent all and announced as await born break by claim command commit const cooldown cost defer destroy direct
    doing else emit enum event every expect fail first fn for fragile from goto guard host idle if import in
    interrupt is keep let listen loop margin not nothing on only or order override overriding pick prefer print
    priority private queued race reads release repeat replacing restartable retry return score send setup slots
    spawn state states strategy test then tick ticks time timeout to try type until utility var wait weight when
    where while with within world`.split(/\s+/),
);
const VALUES = new Set(["true", "false", "none", "self"]);
const TYPES = new Set(["int", "float", "bool", "vec2", "vec3", "duration", "string"]);

function word(stream: StringStream): string | null {
    const text = stream.current();
    if (/(^|[^.])\.$/.test(stream.string.slice(Math.max(0, stream.start - 2), stream.start))) return null;
    if (VALUES.has(text)) return "atom";
    if (TYPES.has(text)) return "typeName";
    if (/^[A-Z]/.test(text)) return /^[A-Z\d_]{2,}$/.test(text) ? "atom" : "typeName";
    if (stream.match("(", false) && text !== "print") return "variableName.function";
    return KEYWORDS.has(text) && !stream.match(/^(\s*([:,]|[-+*/%]?=)|\.)/, false) ? "keyword" : null;
}

function token(stream: StringStream): string | null {
    if (stream.eatSpace()) return null;
    if (stream.match(/^\/\/.*/)) return "comment";
    if (stream.match(/^"[^"]*"?/)) return "string";
    if (stream.match(/^\d\w*(\.\d\w*)?/)) return "number";
    if (stream.match(/^\w+/)) return word(stream);
    stream.next();
    return null;
}

export const scriptLanguage: Extension = [
    StreamLanguage.define({
        token,
        languageData: { commentTokens: { line: "//" }, indentOnInput: /^\s*\}$/ },
    }),
    syntaxHighlighting(
        HighlightStyle.define([
            { tag: tags.keyword, color: "var(--violet)" },
            { tag: tags.typeName, color: "var(--teal)" },
            { tag: tags.function(tags.variableName), color: "var(--blue)" },
            { tag: [tags.number, tags.atom], color: "var(--orange)" },
            { tag: tags.string, color: "var(--green)" },
            { tag: tags.comment, color: "var(--dim)" },
        ]),
    ),
];
