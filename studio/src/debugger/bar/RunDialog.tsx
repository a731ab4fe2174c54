// The seed and the map of the studio's own run.
import { type ReactElement, useState } from "react";

import { Dialog } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { recall, remember } from "../session/memory";
import { runShown } from "./actions";

export function RunDialog({ onClose }: { onClose: () => void }): ReactElement {
    const path = useWorkbench((workbench) => workbench.path);
    const maps = useWorkbench(({ project }) => project?.maps);
    const [seed, setSeed] = useState(String(recall().run.seed));
    const [map, setMap] = useState(recall().run.map ?? "");
    const [isPaused, setPaused] = useState(false);
    function start(): void {
        remember({ run: { path, seed: Number(seed), map: map || null } });
        onClose();
        void runShown(isPaused ? "stay" : "resume");
    }
    return (
        <Dialog title="Run the project" onClose={onClose}>
            <form className="debug-dialog" action={start}>
                <p className="dim">
                    {path === null
                        ? "Open a script first."
                        : `Saves, and runs the program that ${path} is part of. The game is not needed.`}
                </p>
                <div className="debug-form">
                    <label>
                        Seed
                        <input
                            type="number"
                            required
                            min={0}
                            max={Number.MAX_SAFE_INTEGER}
                            value={seed}
                            onChange={({ target }) => setSeed(target.value)}
                        />
                    </label>
                    <label>
                        Map
                        <select value={map} onChange={({ target }) => setMap(target.value)}>
                            <option value="">Open ground</option>
                            {maps?.map((name) => (
                                <option key={name}>{name}</option>
                            ))}
                        </select>
                    </label>
                    <label>
                        Start paused
                        <input
                            type="checkbox"
                            checked={isPaused}
                            onChange={({ target }) => setPaused(target.checked)}
                        />
                    </label>
                </div>
                <footer>
                    <button className="primary" disabled={path === null}>
                        Run
                    </button>
                </footer>
            </form>
        </Dialog>
    );
}
