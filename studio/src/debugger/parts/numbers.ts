// How the debugger writes numbers. Ticks are written plainly, as the command line takes them.

export function grouped(number: number, decimals = 0): string {
    return number.toLocaleString("en", { minimumFractionDigits: decimals, maximumFractionDigits: decimals });
}

/** "1 tick", "2,000 ticks" */
export function counted(count: number, noun: string): string {
    return `${grouped(count)} ${noun}${count === 1 ? "" : "s"}`;
}
