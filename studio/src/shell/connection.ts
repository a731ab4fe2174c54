// Hears of the project from the server, and tries again for as long as that is away.
import { create } from "zustand";

import type { Project, ProjectEvent } from "../protocol/server";

const RETRY_MS = 1000;

export const useConnection = create<{ isLost: boolean }>(() => ({ isLost: false }));

export function connect(onProject: (project: Project) => void): void {
    const address = new URL("events", location.href);
    address.protocol = "ws:";
    const socket = new WebSocket(address);
    socket.onmessage = (message: MessageEvent<string>): void => {
        const { project } = JSON.parse(message.data) as Partial<ProjectEvent>;
        useConnection.setState({ isLost: false });
        if (project) onProject(project);
    };
    socket.onclose = (): void => {
        useConnection.setState({ isLost: true });
        setTimeout(() => connect(onProject), RETRY_MS);
    };
}
