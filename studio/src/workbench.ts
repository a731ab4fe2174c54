// What the editor and the debugger share. Neither imports the other.
import { create } from "zustand";

import type { FileText, Project } from "./protocol/server";

/** Where a statement begins in a file of the project, as last saved. A column is a code point, from 1. */
export interface Point {
    path: string;
    line: number;
    column: number;
}

export interface Mark extends Point {
    kind: "running" | "covered" | "hit";
}

export interface Stop extends Point {
    agent?: { id: string; name: string }; // without one, it is for all
}

export interface Workbench {
    // The editor writes these.
    project: Project | null;
    path: string | null; // the file that is shown
    saved: FileText[]; // all scripts, as they are on disk
    breakpoints: Stop[]; // they follow edits, and change in one step with `saved`
    unsaved: string[]; // the paths of the files with edits
    saveAll: () => Promise<boolean>; // false if one could not be saved, of which the user has been told

    // The debugger writes these.
    marks: Mark[];
    selected: { id: string; name: string } | null; // the agent
    reveal: Point | null; // the editor shows each new object
}

export const useWorkbench = create<Workbench>(() => ({
    project: null,
    path: null,
    saved: [],
    breakpoints: [],
    unsaved: [],
    saveAll: async () => true,
    marks: [],
    selected: null,
    reveal: null,
}));
