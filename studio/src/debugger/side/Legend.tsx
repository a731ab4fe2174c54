// The types that are in sight on the map. A click hides one, or shows it again.
import type { ReactElement } from "react";

import type { GameProgram } from "../../protocol/game";
import type { Dot } from "./drawing";
import { figureOf } from "./figures";

interface Props {
    dots: Dot[];
    program: GameProgram | null;
    hidden: string[];
    onHide: (hidden: string[]) => void;
}

export function Legend({ dots, program, hidden, onHide }: Props): ReactElement {
    const inSight = new Set(dots.map((dot) => dot[3]));
    return (
        <div className="debug-legend" role="group" aria-label="Legend">
            {program?.types.map(({ name }, type) => {
                const isShown = !hidden.includes(name);
                const { shape, colour } = figureOf(type);
                return (
                    inSight.has(type) && (
                        <button
                            key={name}
                            type="button"
                            aria-pressed={isShown}
                            title={isShown ? "Hide these" : "Show these"}
                            onClick={() =>
                                onHide(isShown ? [...hidden, name] : hidden.filter((other) => other !== name))
                            }
                        >
                            <svg viewBox="-1.3 -1.3 2.6 2.6">
                                <path d={shape} fill={colour} />
                            </svg>
                            {name}
                        </button>
                    )
                );
            })}
        </div>
    );
}
