// Sending a recording to the game, piece by piece.
import { ask, call } from "../../protocol/client";
import { command, orToast } from "./commands";
import { during } from "./games";
import { lastPart } from "./scripts";
import { useSession } from "./store";

const pieceSize = 192 * 1024;

interface Piece {
    bytes: string; // Base64
    size: number; // of the whole file
}

async function readPiece(source: File | string, offset: number): Promise<Piece> {
    if (typeof source === "string") return call("readPiece", { path: source, offset, most: pieceSize });
    const bytes = new Uint8Array(await source.slice(offset, offset + pieceSize).arrayBuffer());
    return {
        bytes: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")),
        size: source.size,
    };
}

/** `source` is a file that was picked, or a path in the project. */
export async function openRecording(source: File | string): Promise<void> {
    const { game } = useSession.getState();
    if (!game) return;
    const name = typeof source === "string" ? lastPart(source) : source.name;
    const send = async (): Promise<unknown> => {
        for (let offset = 0; useSession.getState().game === game; offset += pieceSize) {
            const { bytes, size } = await readPiece(source, offset);
            const isLast = offset + pieceSize >= size;
            if (isLast) return command("recording", { name, offset, bytes, isLast });
            await ask(game.id, "recording", { name, offset, bytes, isLast });
            useSession.setState({ errand: `Opening ${name}: ${Math.round((100 * offset) / size)}%` });
        }
        throw new Error(`${game.name} is no longer attached.`);
    };
    await orToast(`${name} could not be opened.`, during(`Opening ${name}…`, send));
}

export function closeRecording(): Promise<void> {
    return orToast("The recording could not be closed.", command("closeRecording", {}));
}
