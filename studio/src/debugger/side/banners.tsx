// What the user should know before trusting the views: of the game's scripts, its health, and why it stopped.
import { CircleDot, History, TriangleAlert } from "lucide-react";
import type { ReactElement } from "react";

import { useConnection } from "../../shell/connection";
import { useWorkbench } from "../../workbench";
import { placeName, PlaceLink } from "../parts/links";
import { grouped } from "../parts/numbers";
import { isKin } from "../session/kinship";
import { reloadAll } from "../session/reloads";
import { lastPart } from "../session/scripts";
import { showHit } from "../session/selection";
import { useSession } from "../session/store";

function OtherScripts(): ReactElement | null {
    const scripts = useSession((session) => session.scripts);
    const hasFiles = useSession(({ program }) => !!program?.files.length);
    const isReloading = useSession((session) => session.reloads > 0);
    const error = useSession((session) => session.reloadError);
    const isOlder = useSession(({ status }) => status?.hasOlderScripts);
    const others = scripts.filter(({ isSame }) => !isSame).map(({ path }) => lastPart(path));
    if (hasFiles && !scripts.length) {
        return (
            <div className="banner" role="status">
                <TriangleAlert />
                <span>None of the game's scripts is in this folder, so its nodes cannot be shown.</span>
            </div>
        );
    }
    if (!others.length || isReloading) return null;
    const names = others.length > 3 ? `${others[0]} and ${others.length - 1} more` : others.join(", ");
    if (isOlder && !error && scripts.every(isKin)) {
        return (
            <div className="banner" role="status" aria-label="Scripts">
                <History />
                <span>This tick ran older text of {names}, so no node is lit there.</span>
            </div>
        );
    }
    return (
        <div className={error ? "banner error debug-refusal" : "banner"} role="status" aria-label="Scripts">
            <TriangleAlert />
            <span title={others.join("\n")}>
                The game runs other text of {names}, so no node is lit or stopped at there.
            </span>
            <button type="button" onClick={reloadAll}>
                Reload
            </button>
            {error && <pre>{error}</pre>}
        </div>
    );
}

export function Banners(): ReactElement {
    // Of a server that has gone, the shell tells.
    const isLost = useConnection((connection) => connection.isLost);
    const trouble = useSession(({ silence, status }) => (isLost ? null : silence) ?? status?.problem);
    return (
        <>
            {trouble && (
                <div className="banner error" role="alert">
                    <TriangleAlert />
                    <span>{trouble}</span>
                </div>
            )}
            <OtherScripts />
        </>
    );
}

export function Hits(): ReactElement | null {
    const status = useSession((session) => (session.status?.hits.length ? session.status : null));
    const selected = useWorkbench((workbench) => workbench.selected?.id);
    const hit = status?.hits.find(({ agent }) => agent?.id === selected) ?? status?.hits[0];
    if (!status || !hit) return null;
    const others = status.hits.filter((other) => other !== hit);
    const unlisted = status.hitCount - status.hits.length;
    return (
        <div className="banner error debug-hits" role="status" aria-label="Breakpoint hit">
            <CircleDot />
            <span>
                <b>{hit.agent?.name ?? "The program"}</b> reached <PlaceLink place={hit.place} /> in{" "}
                <code>{hit.strategy}</code>
                {hit.variables && <code className="debug-hit-variables">{hit.variables}</code>}
                <small className="dim">
                    Tick {hit.tick} ran to its end. {others.length > 0 && "Also: "}
                    {others.map((other, index) => (
                        <button
                            key={index}
                            type="button"
                            className="link"
                            title={placeName(other.place.file, other.place.line)}
                            onClick={() => showHit(other)}
                        >
                            {other.agent?.name ?? other.strategy}
                        </button>
                    ))}
                    {unlisted > 0 && `and ${grouped(unlisted)} more`}
                </small>
            </span>
        </div>
    );
}
