// Chooses between the system's colours, light and dark.
import { Moon, Sun, SunMoon } from "lucide-react";
import { type ReactElement, useLayoutEffect, useState } from "react";

import { IconButton } from "./controls";
import { recall, remember } from "./storage";

const THEMES = {
    system: { icon: SunMoon, next: "dark" },
    dark: { icon: Moon, next: "light" },
    light: { icon: Sun, next: "system" },
} as const;
const KEY = "ploy.theme";

function isTheme(value: unknown): value is keyof typeof THEMES {
    return typeof value === "string" && Object.hasOwn(THEMES, value);
}

export function ThemeSwitch(): ReactElement {
    const [theme, setTheme] = useState(() => recall(KEY, isTheme, "system"));
    useLayoutEffect(() => {
        document.documentElement.dataset.theme = theme;
        remember(KEY, theme);
    }, [theme]);
    const { icon, next } = THEMES[theme];
    return <IconButton icon={icon} label={`Colours: ${theme}`} onClick={() => setTheme(next)} />;
}
