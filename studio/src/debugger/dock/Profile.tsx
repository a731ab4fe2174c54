// What each strategy costs. The game measures only while this is shown.
import { ArrowDown, ArrowUp } from "lucide-react";
import { type ReactElement, useRef, useState } from "react";

import { ask } from "../../protocol/client";
import type { GameQuestions, ProfileRow } from "../../protocol/game";
import { counted, grouped } from "../parts/numbers";
import type { Session } from "../session/store";
import { useAsking } from "../session/useAnswer";

const columns = {
    strategy: ["Strategy", "Its name"],
    microseconds: ["Time, µs", "The time in its own code, without the strategies that it calls"],
    awake: ["Awake", "Its frames that ran"],
    asleep: ["Asleep", "Its frames that cost nothing"],
    polled: ["Polled", "Conditions that were tested though nothing that they read was known to have changed"],
    starts: ["Starts", "How often it started"],
} satisfies Partial<Record<keyof ProfileRow, [title: string, meaning: string]>>;

type Column = keyof typeof columns;
const names = Object.keys(columns) as Column[];

interface Order {
    column: Column;
    isRising: boolean;
}

function sorted(rows: ProfileRow[], { column, isRising }: Order): ProfileRow[] {
    const rise = (a: ProfileRow, b: ProfileRow): number =>
        column === "strategy" ? a.strategy.localeCompare(b.strategy) : a[column] - b[column];
    return [...rows].sort((a, b) => (isRising ? rise(a, b) : rise(b, a)));
}

function figure(average: number): string {
    if (average === 0) return "–";
    return average < 0.01 ? "< 0.01" : grouped(average, average < 10 ? 2 : average < 100 ? 1 : 0);
}

function Row({ row, most }: { row: ProfileRow; most: number }): ReactElement {
    return (
        <tr>
            <th scope="row">
                <code>{row.strategy}</code> {row.isC && <span className="badge">C</span>}
            </th>
            <td>
                <span className="debug-share">
                    <span style={{ width: `${most ? (100 * row.microseconds) / most : 0}%` }} />
                </span>
                {figure(row.microseconds)}
            </td>
            <td>{figure(row.awake)}</td>
            <td>{figure(row.asleep)}</td>
            <td className={row.polled ? "debug-polled" : undefined}>{figure(row.polled)}</td>
            <td>{figure(row.starts)}</td>
        </tr>
    );
}

/** A game that is not asked stops measuring, and would miss the step after a pause. */
function everyLook(session: Session): Session {
    return session;
}

export function Profile(): ReactElement {
    const [profile, setProfile] = useState<GameQuestions["profile"]["gives"] | null>(null);
    const [order, setOrder] = useState<Order>({ column: "microseconds", isRising: false });
    const [wanted, setWanted] = useState(0);
    const restarts = useRef(0);
    async function fetchProfile(game: number): Promise<void> {
        const restart = restarts.current !== wanted;
        restarts.current = wanted;
        setProfile(await ask(game, "profile", { restart }).catch(() => null));
    }
    useAsking(fetchProfile, String(wanted), 500, everyLook);

    const rows = profile?.ticks ? profile.rows : [];
    const most = Math.max(0, ...rows.map(({ microseconds }) => microseconds));
    const sortBy = (column: Column): void =>
        setOrder({ column, isRising: column === order.column ? !order.isRising : column === "strategy" });
    return (
        <div className="across">
            <div className="debug-scroll">
                <table className="debug-profile" aria-label="Profile">
                    <thead>
                        <tr>
                            {names.map((name) => (
                                <th
                                    key={name}
                                    aria-sort={
                                        name !== order.column
                                            ? undefined
                                            : order.isRising
                                              ? "ascending"
                                              : "descending"
                                    }
                                >
                                    <button
                                        type="button"
                                        title={columns[name][1]}
                                        onClick={() => sortBy(name)}
                                    >
                                        {name === order.column &&
                                            (order.isRising ? <ArrowUp /> : <ArrowDown />)}
                                        {columns[name][0]}
                                    </button>
                                </th>
                            ))}
                        </tr>
                    </thead>
                    <tbody>
                        {sorted(rows, order).map((row) => (
                            <Row key={row.strategy} row={row} most={most} />
                        ))}
                    </tbody>
                </table>
                {profile && !rows.length && <p className="empty">Resume or step the game to measure it.</p>}
            </div>
            <section className="debug-aside debug-totals" aria-label="Totals">
                <p>
                    <b>{figure((profile?.microseconds ?? 0) / 1000)} ms</b> a tick
                </p>
                <p className="dim">
                    All figures are for one tick, on average over {counted(profile?.ticks ?? 0, "tick")}.
                </p>
                <button type="button" onClick={() => setWanted(wanted + 1)}>
                    Measure anew
                </button>
            </section>
        </div>
    );
}
