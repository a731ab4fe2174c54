// All that the editor needs of the model. Nothing here changes its arguments or touches the page. An edit is for
// the text of the tree that it was given; one that cannot be made throws CannotEdit.
export * from "./types";
export { buildTree } from "./tree";
export { diagnosticsByNode, nodeAt, nodeAtPoint, nodeByKey, pointOf } from "./lookup";
export { lineage } from "./syntax";
export { templates } from "./templates";
export { canPlace, copy, insert, move, remove, unwrap, wrap } from "./edits";
export { setComment } from "./commenting";
export { paste } from "./paste";
export { setSlot, slotDraft } from "./forms";
export { extract } from "./extract";
export { rename } from "./rename";
export { applyEdit, confirmEdit } from "./changes";
