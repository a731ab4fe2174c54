// The chain of causes of an ending.
import { X } from "lucide-react";
import { type ReactElement, useEffect, useState } from "react";

import { ask } from "../../protocol/client";
import type { Agent, Phrase } from "../../protocol/game";
import { IconButton } from "../../shell/controls";
import { AgentLink, PlaceLink, TickLink } from "../parts/links";
import { useSession } from "../session/store";
import { reasonOf } from "../session/turns";

export interface Question {
    ending: number;
    agent: Agent;
    tick: number;
}

function PhraseView({ phrase: { text, isCode, agent, place, tick } }: { phrase: Phrase }): ReactElement {
    const words = isCode ? <code>{text}</code> : <>{text}</>;
    if (agent) return <AgentLink agent={agent}>{words}</AgentLink>;
    if (place) return <PlaceLink place={place}>{words}</PlaceLink>;
    return tick === undefined ? words : <TickLink tick={tick}>{words}</TickLink>;
}

/** It is asked once, so it stays to be read while its links are followed and the game moves. */
export function Why({ question, onClose }: { question: Question; onClose: () => void }): ReactElement {
    const { ending, agent, tick } = question;
    const game = useSession((session) => session.game?.id);
    const [sentences, setSentences] = useState<Phrase[][] | null>(null);
    useEffect(() => {
        if (game === undefined) return;
        ask(game, "why", { ending }).then(
            (answer) => setSentences(answer.sentences),
            (error) => setSentences([[{ text: reasonOf(error) }]]),
        );
    }, [game, ending]);
    // A change in the past has made the ending one that never was.
    useEffect(
        () =>
            useSession.subscribe(({ status: now }, { status: before }) => {
                if (now && before && now.lastTick < Math.min(before.lastTick, tick)) onClose();
            }),
        [tick, onClose],
    );
    return (
        <section className="debug-aside debug-why" aria-label="Why?">
            <header>
                <h2>Why?</h2>
                <span className="spacer clip dim">
                    <AgentLink agent={agent} /> at <TickLink tick={tick}>tick {tick}</TickLink>
                </span>
                <IconButton icon={X} label="Close the causes" onClick={onClose} />
            </header>
            <ol className="debug-scroll">
                {sentences?.map((phrases, index) => (
                    <li key={index}>
                        {phrases.map((phrase, index) => (
                            <PhraseView key={index} phrase={phrase} />
                        ))}
                    </li>
                ))}
            </ol>
        </section>
    );
}
