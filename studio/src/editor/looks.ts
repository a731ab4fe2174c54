// The icon of each kind of node. Colours go by category, in editor.css.
import * as icons from "lucide-react";

import type { Category } from "../model";

const BY_CATEGORY: Record<Category, icons.LucideIcon> = {
    declaration: icons.Box,
    composite: icons.ListOrdered,
    decorator: icons.Diamond,
    branch: icons.GitBranch,
    call: icons.Play,
    wait: icons.Hourglass,
    event: icons.Zap,
    effect: icons.Send,
    data: icons.Variable,
    error: icons.CircleAlert,
};

const BY_KIND: Record<string, icons.LucideIcon> = {
    IMPORT: icons.FileInput,
    CONST: icons.SlidersHorizontal,
    ENUM: icons.Tags,
    ENUM_VALUE: icons.Tag,
    EVENT: icons.Zap,
    COMMAND: icons.Megaphone,
    AGENT: icons.PersonStanding,
    STRATEGY: icons.Workflow,
    FUNCTION: icons.SquareFunction,
    SETUP: icons.Flag,
    TEST: icons.FlaskConical,
    IDLE: icons.Coffee,
    BORN: icons.Sprout,
    EVERY: icons.AlarmClock,
    FIRST: icons.CircleHelp,
    RACE: icons.FlagTriangleRight,
    ALL: icons.Rows3,
    PREFER: icons.ListFilter,
    UTILITY: icons.Scale,
    PICK: icons.Dices,
    ARM: icons.CornerDownRight,
    ELSE: icons.CornerDownRight,
    LOOP: icons.Repeat,
    WHILE: icons.Repeat,
    FOR: icons.Repeat,
    REPEAT: icons.Repeat,
    RETRY: icons.RotateCcw,
    STATES: icons.Waypoints,
    STATE: icons.CircleDot,
    TRANSITION: icons.ArrowRight,
    GOTO: icons.ArrowRight,
    GUARD: icons.Shield,
    TIMEOUT: icons.Timer,
    COOLDOWN: icons.Snowflake,
    TRY: icons.LifeBuoy,
    WITH: icons.Link,
    CLAIM: icons.Hand,
    RELEASE: icons.Unlink,
    COMMIT: icons.Lock,
    FAIL: icons.CircleX,
    RETURN: icons.CircleCheck,
    BREAK: icons.LogOut,
    PRINT: icons.MessageSquareText,
    SPAWN: icons.UserPlus,
    DESTROY: icons.Skull,
    EXPECT: icons.BadgeCheck,
};

export function iconOf(kind: string, category: Category): icons.LucideIcon {
    return BY_KIND[kind] ?? BY_CATEGORY[category];
}
