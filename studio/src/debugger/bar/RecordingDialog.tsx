// Choosing a recording for the attached game to replay.
import { Film } from "lucide-react";
import { type ReactElement, useRef } from "react";

import { Dialog } from "../../shell/controls";
import { useWorkbench } from "../../workbench";
import { openRecording } from "../session/recordings";
import { useSession } from "../session/store";

export function RecordingDialog({ onClose }: { onClose: () => void }): ReactElement {
    const game = useSession((session) => session.game);
    const paths = useWorkbench(({ project }) => project?.recordings);
    const picker = useRef<HTMLInputElement>(null);
    function open(source: File | string | undefined): void {
        if (source === undefined) return;
        onClose();
        void openRecording(source);
    }
    return (
        <Dialog title="Open a recording" onClose={onClose}>
            <div className="debug-dialog">
                <p className="dim">
                    {game
                        ? `${game.name} replays it, and comes back to where it is now when you close it.`
                        : "A recording is replayed by the game that made it. Attach that game first, or run " +
                          "the project for a recording of ploy run."}
                </p>
                <ul className="list debug-choices" aria-label="Recordings">
                    {paths?.map((path) => (
                        <li key={path}>
                            <button type="button" className="row" disabled={!game} onClick={() => open(path)}>
                                <Film />
                                <span className="clip">{path}</span>
                            </button>
                        </li>
                    ))}
                    {!paths?.length && <li className="empty">The project has no recordings.</li>}
                </ul>
                <footer>
                    <input
                        ref={picker}
                        type="file"
                        hidden
                        onChange={({ target }) => open(target.files?.[0])}
                    />
                    <button type="button" disabled={!game} onClick={() => picker.current?.click()}>
                        Choose a file…
                    </button>
                </footer>
            </div>
        </Dialog>
    );
}
