// The form of the selected node.
import { type KeyboardEvent, type ReactElement, type ReactNode, useRef, useState } from "react";
import { flushSync } from "react-dom";

import { diagnosticsByNode, pointOf, setComment, type Slot, type Tree, type TreeNode } from "../../model";
import { Prose } from "../../shell/controls";
import { toastError } from "../../shell/toasts";
import { changeNode, fillIn } from "../edits";
import { useShown } from "../files/documents";
import { follow, isSameSpot } from "../files/follow";
import { iconOf } from "../looks";
import { focusTree } from "../overlay";
import { ProblemText } from "../panels/Problems";
import { upToDeclaration, whenItsTurn } from "../trees";
import { CodeInput, type Commit } from "./CodeInput";
import { FORM_ID } from "./focus";
import { SlotInput } from "./SlotInput";
import { suggestionsFor } from "./suggestions";

interface EntryProps {
    slot: Pick<Slot, "label" | "input" | "type" | "doc">;
    hasProblem?: boolean;
    write: (text: string) => Promise<void>;
    children: (onCommit: Commit) => ReactNode;
}

function Entry({ slot, hasProblem, write, children }: EntryProps): ReactElement {
    const [refusal, setRefusal] = useState("");
    const box = useRef<HTMLDivElement>(null);
    async function onCommit(text: string): Promise<boolean> {
        try {
            await whenItsTurn(() => write(text));
            flushSync(() => setRefusal(""));
            return true;
        } catch (error) {
            if (box.current) setRefusal((error as Error).message);
            else toastError(error);
            return false;
        }
    }
    return (
        <div
            ref={box}
            className={`entry ${slot.input}-entry`}
            title={slot.doc}
            data-severity={refusal || hasProblem ? "error" : undefined}
            onKeyDown={(event) => event.key === "Escape" && setRefusal("")}
        >
            <span className="entry-label clip">
                {slot.label} <code>{slot.type}</code>
            </span>
            {children(onCommit)}
            {refusal && (
                <span role="alert">
                    <Prose text={refusal} />
                </span>
            )}
        </div>
    );
}

interface Subject {
    path: string;
    tree: Tree;
    node: TreeNode;
}

/** The name, type and default of a parameter stay together. */
function grouped(slots: Slot[]): Map<string, Slot[]> {
    const groups = new Map<string, Slot[]>();
    for (const slot of slots) {
        const key = /^parameter\.\d+/.exec(slot.key)?.[0] ?? slot.key;
        groups.set(key, [...(groups.get(key) ?? []), slot]);
    }
    return groups;
}

function NodeForm({ path, tree, node }: Subject): ReactElement {
    const Icon = iconOf(node.kind, node.category);
    const problems = diagnosticsByNode(tree).get(node.key) ?? [];
    const callee = tree.analysis.declarations.find(({ name, doc }) => name === node.calls && doc);
    const isFaulty = ({ range }: Slot): boolean =>
        range.to > range.from &&
        problems.some(({ from, severity }) => severity === "error" && from >= range.from && from < range.to);
    const writeComment = (text: string): Promise<void> =>
        changeNode(path, tree, node, (now, same) => setComment(now, same, text));
    const entryOf = (slot: Slot): ReactElement => (
        <Entry
            key={slot.key}
            slot={slot}
            hasProblem={isFaulty(slot)}
            write={(text) => fillIn(path, tree, node, slot.key, text)}
        >
            {(onCommit) => (
                <SlotInput
                    slot={slot}
                    onCommit={onCommit}
                    suggest={(typed, caret) => suggestionsFor(path, tree, node, slot, typed, caret)}
                />
            )}
        </Entry>
    );
    const commentLabel = node.family === "declaration" || node.kind === "FIELD" ? "Documentation" : "Comment";
    return (
        <>
            <h2 className={`${node.category}-hue`}>
                <Icon />
                {node.title}
                <span className="dim clip" title={callee?.doc}>
                    {callee?.doc}
                </span>
            </h2>
            {problems.map(({ message, hint, severity }, index) => (
                <p key={index} className="form-problem" data-severity={severity}>
                    <ProblemText message={message} hint={hint} />
                </p>
            ))}
            <div className="entries">
                {[...grouped(node.slots)].map(([key, slots]) => (
                    <div key={key} className={slots.length > 1 ? "entry-group" : "entry-alone"}>
                        {slots.map(entryOf)}
                    </div>
                ))}
                <Entry slot={{ label: commentLabel, input: "text" }} write={writeComment}>
                    {(onCommit) => (
                        <CodeInput label={commentLabel} value={node.comment} isProse onCommit={onCommit} />
                    )}
                </Entry>
            </div>
        </>
    );
}

/** Its kind may have changed, as when a call is given a result. */
function isSameSubject(before: Subject, now: Subject): boolean {
    if (before.path !== now.path || upToDeclaration(before.node).length !== upToDeclaration(now.node).length)
        return false;
    const spot = follow(before.tree.text, now.tree.text, pointOf(before.tree, before.node));
    return isSameSpot(spot, pointOf(now.tree, now.node));
}

/** A number that stays while the subject is the same node, in whatever tree, so that its entries keep the focus. */
function useIdentity(subject: Subject | null): number {
    const [last, setLast] = useState({ subject, identity: 0 });
    const before = last.subject;
    if (before?.node === subject?.node) return last.identity;
    const isSame = before && subject && isSameSubject(before, subject);
    const identity = last.identity + (isSame ? 0 : 1);
    setLast({ subject, identity });
    return identity;
}

function onKeyDown({ key, target }: KeyboardEvent): void {
    const isPlain = target instanceof HTMLInputElement || target instanceof HTMLSelectElement;
    if (isPlain && (key === "Escape" || (key === "Enter" && target instanceof HTMLInputElement))) focusTree();
}

export function Form({ path }: { path: string }): ReactElement {
    const tree = useShown((script) => script.tree);
    const selection = useShown((script) => script.selection) ?? [];
    const node = selection.length === 1 ? selection[0] : undefined;
    const subject = tree && node ? { path, tree, node } : null;
    const identity = useIdentity(subject);
    return (
        <div id={FORM_ID} className="form" onKeyDown={onKeyDown}>
            {subject ? (
                <NodeForm key={identity} {...subject} />
            ) : (
                <p className="empty">
                    {selection.length > 1
                        ? `${selection.length} nodes are selected.`
                        : "Select a node to edit it here."}
                </p>
            )}
        </div>
    );
}
