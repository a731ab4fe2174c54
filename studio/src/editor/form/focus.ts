// Reaching the form from outside it.
export const FORM_ID = "form";
export const FINISH_EVENT = "finish";

export function focusForm(): void {
    document.getElementById(FORM_ID)?.querySelector<HTMLElement>(".cm-content, input, select")?.focus();
}

/** Has the entry that is being typed in hand over its text. */
export function finishForm(): void {
    document.activeElement?.dispatchEvent(new Event(FINISH_EVENT));
}
