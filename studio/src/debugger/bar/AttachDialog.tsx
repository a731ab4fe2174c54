// How a game joins. It closes by itself when one does.
import { Check, Copy } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";

import { Dialog, IconButton } from "../../shell/controls";
import { toastError } from "../../shell/toasts";
import { useWorkbench } from "../../workbench";
import { useSession } from "../session/store";

function Copyable({ label, text }: { label: string; text: string }): ReactElement {
    const [isCopied, setCopied] = useState(false);
    const copy = (): Promise<void> =>
        navigator.clipboard.writeText(text).then(() => setCopied(true), toastError);
    return (
        <div className="debug-copyable">
            <input
                className="code"
                aria-label={label}
                readOnly
                value={text}
                onFocus={({ target }) => target.select()}
            />
            <IconButton
                icon={isCopied ? Check : Copy}
                label={isCopied ? "Copied" : "Copy"}
                onClick={copy}
                onBlur={() => setCopied(false)}
            />
        </div>
    );
}

export function AttachDialog({ onClose }: { onClose: () => void }): ReactElement {
    const address = useWorkbench(({ project }) => project?.address ?? "");
    useEffect(
        () => useSession.subscribe((now, before) => now.game && now.game !== before.game && onClose()),
        [onClose],
    );
    return (
        <Dialog title="Attach a game" onClose={onClose}>
            <div className="debug-dialog wide">
                <p>Start the game with this address, and the debugger takes it up as it joins.</p>
                <Copyable label="Address" text={address} />
                <p>
                    A game that uses <code>ploy/debug.h</code> finds it in the environment:
                </p>
                <Copyable label="Setting" text={`PLOY_STUDIO=${address}`} />
                <p>Nightwatch also takes it as an option:</p>
                <Copyable label="Command" text={`nightwatch --studio=${address}`} />
                <p className="dim">The address is new each time that the studio starts.</p>
            </div>
        </Dialog>
    );
}
