// An entry of a form that holds text: coloured and completed if it is script. Enter or leaving it sets the value.
import {
    acceptCompletion,
    autocompletion,
    type Completion,
    completionStatus,
    moveCompletionSelection,
    startCompletion,
} from "@codemirror/autocomplete";
import { history, historyKeymap, insertNewline, selectAll, standardKeymap } from "@codemirror/commands";
import { Compartment, type Extension, Transaction } from "@codemirror/state";
import { EditorView, keymap, placeholder as showPlaceholder, tooltips } from "@codemirror/view";
import { ChevronDown } from "lucide-react";
import { type ReactElement, useLayoutEffect, useRef } from "react";

import { COMMANDS } from "../commands";
import { focusTree } from "../overlay";
import { completeWord } from "../text/completion";
import { scriptLanguage } from "../text/language";
import { FINISH_EVENT } from "./focus";

/** Says whether the text was taken. One that is refused stays in the entry, to be put right. */
export type Commit = (text: string) => Promise<boolean>;

interface Props {
    label: string;
    value: string;
    placeholder?: string;
    isProse?: boolean;
    isOneWord?: boolean; // so a suggestion is all of it, and sets the value
    suggest?: (text: string, caret: number) => Promise<Completion[]>;
    onCommit: Commit;
}

const naming = new Compartment();

function completion(suggest: NonNullable<Props["suggest"]>): Extension {
    return [
        tooltips({ parent: document.getElementById("root") ?? undefined }),
        autocompletion({
            selectOnOpen: false, // so that Enter takes what was typed
            interactionDelay: 0,
            override: [
                (context) => completeWord(context, () => suggest(context.state.doc.toString(), context.pos)),
            ],
        }),
    ];
}

function completeByTab(view: EditorView): boolean {
    if (acceptCompletion(view)) return true;
    const isAtWord = /\w$/.test(view.state.sliceDoc(0, view.state.selection.main.head));
    const before = view.state.doc.toString();
    if (!isAtWord || completionStatus(view.state) !== "active") return false;
    moveCompletionSelection(true)(view);
    acceptCompletion(view);
    return view.state.doc.toString() !== before;
}

export function CodeInput(props: Props): ReactElement {
    const { label, value, placeholder = "", isProse = false } = props;
    const box = useRef<HTMLDivElement>(null);
    const view = useRef<EditorView>(null);
    const latest = useRef(props);
    const isTyped = useRef(false); // it holds text that has not been handed over
    const canSuggest = props.suggest !== undefined;
    useLayoutEffect(() => {
        latest.current = props;
    });

    useLayoutEffect(() => {
        async function commit(): Promise<boolean> {
            if (!isTyped.current) return true;
            isTyped.current = false;
            const isTaken = await latest.current.onCommit(editor.state.doc.toString());
            if (isTaken && !isTyped.current) fill(editor, latest.current.value);
            return isTaken;
        }
        function finish(): boolean {
            // The focus goes at once, so that the next keys are the tree's, and returns if the text is refused.
            void commit().then((isTaken) => isTaken || editor.focus());
            focusTree();
            return true;
        }
        function giveUp(): boolean {
            isTyped.current = false;
            fill(editor, latest.current.value);
            focusTree();
            return true;
        }
        /** With nothing typed here, what is to be undone is the script's. */
        function undoInScript(): boolean {
            if (isTyped.current) return false;
            focusTree();
            COMMANDS.undo.run();
            return true;
        }
        const editor: EditorView = new EditorView({
            parent: box.current ?? undefined,
            doc: latest.current.value,
            extensions: [
                history(),
                isProse ? EditorView.lineWrapping : scriptLanguage,
                canSuggest
                    ? completion(
                          (text, caret) => latest.current.suggest?.(text, caret) ?? Promise.resolve([]),
                      )
                    : [],
                naming.of([]),
                keymap.of([
                    { key: "Enter", run: finish, shift: isProse ? insertNewline : finish },
                    { key: "Escape", run: giveUp },
                    { key: "Tab", run: completeByTab },
                    { key: "Mod-z", run: undoInScript },
                    ...standardKeymap,
                    ...historyKeymap,
                ]),

                EditorView.updateListener.of(({ transactions }) => {
                    if (transactions.some((each) => each.docChanged && !each.annotation(Transaction.remote)))
                        isTyped.current = true;
                    const isPicked = transactions.some((each) => each.isUserEvent("input.complete"));
                    if (isPicked && latest.current.isOneWord) void commit();
                }),
                EditorView.domEventHandlers({
                    focus: () => void (isTyped.current || selectAll(editor)),
                    // A look at another window is no reason to set half a value.
                    blur: () => void (document.hasFocus() && commit()),
                    [FINISH_EVENT]: () => void commit(),
                }),
            ],
        });
        view.current = editor;
        return () => {
            void commit();
            editor.destroy();
        };
    }, [isProse, canSuggest]);

    useLayoutEffect(() => {
        const names = [
            showPlaceholder(placeholder),
            EditorView.contentAttributes.of({ "aria-label": label }),
        ];
        view.current?.dispatch({ effects: naming.reconfigure(names) });
    }, [label, placeholder, isProse, canSuggest]);

    useLayoutEffect(() => {
        if (view.current && !isTyped.current) fill(view.current, value);
    }, [value]);

    function offerAll(): void {
        if (!view.current) return;
        view.current.focus();
        view.current.dispatch({ selection: { anchor: view.current.state.doc.length, head: 0 } });
        startCompletion(view.current);
    }
    return (
        <div className={`code-input${isProse ? " prose" : ""}`}>
            <div ref={box} />
            {canSuggest && (
                <span
                    title="Suggestions (Ctrl+Space)"
                    onMouseDown={(event) => event.preventDefault()}
                    onClick={offerAll}
                >
                    <ChevronDown />
                </span>
            )}
        </div>
    );
}

function fill(view: EditorView, text: string): void {
    if (view.state.doc.eq(view.state.toText(text))) return;
    view.dispatch({
        changes: { from: 0, to: view.state.doc.length, insert: text },
        annotations: [Transaction.remote.of(true), Transaction.addToHistory.of(false)],
    });
}
