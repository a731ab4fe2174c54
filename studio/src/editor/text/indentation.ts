// Indents a new line as the file does.
import { indentService, indentUnit } from "@codemirror/language";
import type { Extension } from "@codemirror/state";

export function indentLike(text: string): Extension {
    const unit = /\{[ \t]*[\r\n]+(\t| +)/.exec(text)?.[1] ?? "    ";
    return [
        indentUnit.of(unit),
        indentService.of((context, position) => {
            let above = context.lineAt(position, -1);
            if (context.simulatedBreak !== position && above.from > 0)
                above = context.lineAt(above.from - 1, -1);
            const opens = /[{([]\s*(\/\/.*)?$/.test(above.text) ? 1 : 0;
            const closes = /^\s*[})\]]/.test(context.textAfterPos(position)) ? 1 : 0;
            return Math.max(0, context.lineIndent(above.from, -1) + (opens - closes) * context.unit);
        }),
    ];
}
