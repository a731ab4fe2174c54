// What the browser remembers between visits. It may be full, turned off, or hold anything.

/** Gives `fallback` unless what is stored passes `isValid`. */
export function recall<T>(key: string, isValid: (value: unknown) => value is T, fallback: T): T {
    try {
        const value: unknown = JSON.parse(localStorage.getItem(key) ?? "null");
        return isValid(value) ? value : fallback;
    } catch {
        return fallback;
    }
}

/** Null forgets. Says whether it worked. */
export function remember(key: string, value: unknown): boolean {
    try {
        if (value === null) localStorage.removeItem(key);
        else localStorage.setItem(key, JSON.stringify(value));
        return true;
    } catch {
        return false;
    }
}

export function rememberedKeys(prefix: string): string[] {
    try {
        return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
    } catch {
        return [];
    }
}

/** A test that a value has the members of `model`, with the same types. */
export function shapedLike<T>(model: T): (value: unknown) => value is T {
    return (value): value is T => {
        if (typeof model !== "object" || model === null) return typeof value === typeof model;
        if (typeof value !== "object" || value === null) return false;
        const members = value as Record<string, unknown>;
        return Object.entries(model).every(([name, member]) => shapedLike(member)(members[name]));
    };
}
