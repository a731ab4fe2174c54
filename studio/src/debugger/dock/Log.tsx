// What the scripts have printed, and what has gone wrong.
import { memo, type ReactElement, useLayoutEffect, useRef, useState } from "react";

import { ask } from "../../protocol/client";
import type { LogLine } from "../../protocol/game";
import { SearchBox } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { AgentLink, PlaceLink, TickLink } from "../parts/links";
import { useSession } from "../session/store";
import { useAsking } from "../session/useAnswer";

const mostKept = 500;

const Line = memo(function Line({ line, isLater }: { line: LogLine; isLater: boolean }): ReactElement {
    return (
        <li data-kind={line.kind} data-later={isLater}>
            <TickLink tick={line.tick} />
            <span className="clip">{line.agent && <AgentLink agent={line.agent} />}</span>
            <code>
                {line.kind !== "print" && <span className="badge">{line.kind}</span>}
                {line.text}
            </code>
            {line.place && <PlaceLink place={line.place} />}
        </li>
    );
});

function useLines(): LogLine[] {
    const [lines, setLines] = useState<LogLine[]>([]);
    const after = useRef(0);
    async function fetchMore(game: number): Promise<void> {
        // If the game cannot be heard, the column says so.
        const answer = await ask(game, "log", { after: after.current }).catch(() => null);
        const last = answer?.lines.at(-1);
        if (!answer || !last) return;
        after.current = last.number;
        setLines((old) => [...old, ...answer.lines].slice(-mostKept));
    }
    useAsking(fetchMore, "", 400);
    return lines;
}

export function Log(): ReactElement {
    const lines = useLines();
    const tick = useSession(({ status }) =>
        status && status.tick < status.lastTick ? status.tick : Infinity,
    );
    const selected = useWorkbench((workbench) => workbench.selected);
    const [search, setSearch] = useState("");
    const [isOfSelected, setOfSelected] = useState(false);
    const shown = lines.filter(
        ({ kind, text, agent }) =>
            (!isOfSelected || !selected || agent?.id === selected.id) &&
            `${agent?.name ?? ""} ${kind} ${text}`.toLowerCase().includes(search.toLowerCase()),
    );

    // It stays at the end until the user scrolls away from there.
    const list = useRef<HTMLOListElement>(null);
    const isAtEnd = useRef(true);
    useLayoutEffect(() => {
        if (isAtEnd.current) list.current?.scrollTo({ top: list.current.scrollHeight });
    }, [lines, search, isOfSelected]);

    return (
        <>
            <div className="debug-filters">
                <SearchBox label="Find in the log" value={search} onSearch={setSearch} />
                {selected && (
                    <label>
                        <input
                            type="checkbox"
                            checked={isOfSelected}
                            onChange={({ target }) => setOfSelected(target.checked)}
                        />
                        Only {selected.name}
                    </label>
                )}
                <span className="spacer" />
                {lines.length === mostKept && <span className="dim">The last {mostKept} lines</span>}
            </div>
            <ol
                className="debug-log debug-scroll"
                aria-label="Log"
                ref={list}
                onScroll={({ currentTarget: { scrollTop, scrollHeight, clientHeight } }) => {
                    isAtEnd.current = scrollHeight - scrollTop - clientHeight < 8;
                }}
            >
                {shown.map((line) => (
                    <Line key={line.number} line={line} isLater={line.tick > tick} />
                ))}
                {!shown.length && (
                    <li className="empty">
                        {lines.length
                            ? "No line matches."
                            : "Nothing has been printed, and nothing has failed."}
                    </li>
                )}
            </ol>
        </>
    );
}
