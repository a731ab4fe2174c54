// HTTP and WebSockets byte by byte, so that a test can also send what no library would.
import { once } from "node:events";
import { connect, type Socket } from "node:net";
import { eventually } from "./studio";

export interface Response {
    status: number;
    headers: Map<string, string>;
    body: string;
}

function parseResponse(bytes: Buffer): Response {
    const end = bytes.indexOf("\r\n\r\n");
    const [first = "", ...lines] = bytes.toString("latin1", 0, end).split("\r\n");
    const headers = lines.map((line): [string, string] => {
        const colon = line.indexOf(": ");
        return [line.slice(0, colon).toLowerCase(), line.slice(colon + 2)];
    });
    return {
        status: Number(first.split(" ")[1]),
        headers: new Map(headers),
        body: bytes.toString("utf8", end + 4),
    };
}

function connectTo(address: string): Socket {
    // A reset is one of the ways in which the studio hangs up, and shows as `close` too.
    return connect(Number(new URL(address).port), "127.0.0.1").on("error", () => null);
}

/** Sends the bytes and no more, and gives the response. */
export async function exchange(address: string, bytes: string | Buffer): Promise<Response> {
    const socket = connectTo(address);
    const pieces: Buffer[] = [];
    socket.on("data", (piece: Buffer) => pieces.push(piece)).end(bytes);
    await new Promise((resolve) => socket.on("close", resolve));
    return parseResponse(Buffer.concat(pieces));
}

/** Null leaves out one of the usual ones, and a list repeats one. */
export type Headers = Record<string, string | string[] | null>;

/** The head of a request. A path that does not begin with `/` is from the address. */
export function head(address: string, method: string, path: string, headers: Headers = {}): string {
    const { host, pathname } = new URL(address);
    const all: Headers = { Host: host, ...headers };
    const lines = Object.entries(all).flatMap(([name, value]) =>
        [value ?? []].flat().map((one) => `${name}: ${one}\r\n`),
    );
    return `${method} ${path.startsWith("/") ? "" : pathname}${path} HTTP/1.1\r\n${lines.join("")}\r\n`;
}

export function post(
    address: string,
    path: string,
    body: string | Buffer,
    headers: Headers = {},
): Promise<Response> {
    const usual = { "Content-Type": "application/json", "Content-Length": String(Buffer.byteLength(body)) };
    const start = head(address, "POST", path, { ...usual, ...headers });
    return exchange(address, Buffer.concat([Buffer.from(start), Buffer.from(body)]));
}

export const handshake: Headers = {
    Connection: "Upgrade",
    Upgrade: "websocket",
    "Sec-WebSocket-Version": "13",
    "Sec-WebSocket-Key": Buffer.alloc(16).toString("base64"),
};

/** The first byte of a frame. */
export const bits = { last: 0x80, text: 0x81, binary: 0x82, close: 0x88, ping: 0x89, pong: 0x8a };

/** With a mask of zeros, which leaves the payload as it is. */
function frame(first: number, payload: Buffer): Buffer {
    const size = Buffer.alloc(payload.length < 126 ? 0 : payload.length < 65536 ? 2 : 8);
    if (size.length === 2) size.writeUInt16BE(payload.length);
    if (size.length === 8) size.writeBigUInt64BE(BigInt(payload.length));
    const second = 0x80 | (size.length === 0 ? payload.length : size.length === 2 ? 126 : 127);
    return Buffer.concat([Buffer.from([first, second]), size, Buffer.alloc(4), payload]);
}

export interface Closing {
    code: number;
    reason: string;
}

export class Peer<Message = unknown> {
    readonly socket: Socket;
    /** Those that `next` has not taken. */
    readonly messages: Message[] = [];
    readonly pongs: string[] = [];
    private closing: Closing | null = null;
    private unread = Buffer.alloc(0);
    private isOpen = false;

    /** Resolves once the studio has accepted the handshake. */
    static async open<Message>(address: string, path: string): Promise<Peer<Message>> {
        const peer = new Peer<Message>(connectTo(address));
        peer.socket.write(head(address, "GET", path, handshake));
        await once(peer.socket, "handshake");
        return peer;
    }

    private constructor(socket: Socket) {
        this.socket = socket.setNoDelay().on("data", (piece: Buffer) => {
            this.unread = Buffer.concat([this.unread, piece]);
            if (!this.isOpen) this.readHandshake();
            while (this.isOpen && this.readFrame());
        });
    }

    private readHandshake(): void {
        const end = this.unread.indexOf("\r\n\r\n");
        if (end < 0) return;
        const { status } = parseResponse(this.unread);
        this.unread = this.unread.subarray(end + 4);
        this.isOpen = status === 101;
        if (this.isOpen) this.socket.emit("handshake");
        else this.socket.destroy(new Error(`The handshake was answered with ${status}.`));
    }

    private readFrame(): boolean {
        const [first = 0, second = 0] = this.unread;
        const start = second === 127 ? 10 : second === 126 ? 4 : 2;
        if (this.unread.length < start) return false;
        const length =
            start === 2 ? second : start === 4 ? this.unread.readUInt16BE(2) : this.unread.readUInt32BE(6);
        if (this.unread.length < start + length) return false;
        const payload = this.unread.subarray(start, start + length);
        this.unread = this.unread.subarray(start + length);

        if (first === bits.text) this.messages.push(JSON.parse(payload.toString()) as Message);
        if (first === bits.pong) this.pongs.push(payload.toString());
        if (first === bits.close)
            this.closing = { code: payload.readUInt16BE(), reason: payload.toString("utf8", 2) };
        return true;
    }

    sendFrame(first: number, payload: string | Buffer): void {
        this.socket.write(frame(first, Buffer.from(payload)));
    }

    send(message: unknown): void {
        this.sendFrame(bits.text, JSON.stringify(message));
    }

    /** The next message that passes the test. Those before it are dropped. */
    next(test: (message: Message) => boolean = () => true): Promise<Message> {
        return eventually("a message", () => {
            const index = this.messages.findIndex(test);
            return index >= 0 && this.messages.splice(0, index + 1).pop();
        });
    }

    /** Why the studio has hung up. */
    closed(): Promise<Closing> {
        return eventually("the studio to hang up", () => this.socket.closed && this.closing);
    }

    close(): void {
        this.socket.destroy();
    }
}
